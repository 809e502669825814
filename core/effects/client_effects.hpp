#pragma once

#include "core/effects/client_effect_timers.hpp"
#include "core/effects/magnitudes.hpp"

namespace laglab::core {

// Effects on a client: predicted into the overlay, matched with the server's, and deleted again.
class ClientEffects final : public Effects {
public:
    ClientEffects(Machine& machine, Actors& actors, const PredictionKeys& keys, Views& views,
                  Cues& cues)
        : machine_(machine), actors_(actors), magnitudes_(machine, actors), keys_(keys),
          views_(views), cues_(cues), effect_timers_(machine, actors, views, cues) {}

    EffectHandle apply(const EffectSpec& given, Actor& target, Origin origin) override;
    void remove(const EffectQuery& query, Actor& target, const Origin& origin) override;

    // Stores a slot from the server. The caller refreshes the view, once for the whole update.
    void receive(Authority authority, Actor& target, std::size_t slot,
                 const EffectState& state) const;
    // Deletes what was predicted under the key.
    void discard(Actor& target, PredictionKey key, Cause cause);
    // The part of that whose result has come in this update, which the caller's refresh shows.
    void discard_replaced(Actor& target, PredictionKey key, std::span<const Field> update) const;

    ClientEffectTimers& effect_timers() { return effect_timers_; }

private:
    Time predict_expiry(const EffectSpec& spec, Actor& target, EffectHandle handle) const;
    [[nodiscard]] bool predicts_removal(EffectId effect, const Actor& target,
                                        PredictionKey key) const;
    // The caller refreshes the view.
    void hide(Actor& target, const Origin& origin,
              const std::function<bool(const ActiveEffect&)>& is_meant) const;
    [[nodiscard]] std::optional<Unpredicted>
    obstacle_to_predicting(const EffectSpec& spec, const Actor& target, PredictionKey key) const;

    Machine& machine_;
    const Actors& actors_;
    Magnitudes magnitudes_;
    const PredictionKeys& keys_;
    Views& views_;
    Cues& cues_;
    ClientEffectTimers effect_timers_;
    int nesting_ = 0;
};

} // namespace laglab::core
