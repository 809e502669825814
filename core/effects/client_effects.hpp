#pragma once

#include "core/effects/effects.hpp"
#include "core/effects/magnitudes.hpp"
#include "core/views/views.hpp"

namespace laglab::core {

// Effects on a client: predicted into the overlay, matched with the server's, and deleted again.
class ClientEffects final : public Effects {
public:
    ClientEffects(Machine& machine, const Actors& actors, const PredictionKeys& keys, Views& views,
                  Cues& cues)
        : machine_(machine), magnitudes_(machine, actors), keys_(keys), views_(views), cues_(cues) {
    }

    void apply(const Application& application, Actor& target, Origin origin) override;
    void remove(EffectId effect, Actor& target, const Origin& origin) override;

    // Stores a slot from the server. The caller refreshes the view, once for the whole update.
    void receive(Actor& target, std::size_t slot, const EffectState& state) const;
    // Deletes what was predicted under the key.
    void discard(Actor& target, PredictionKey key, Cause cause);

private:
    [[nodiscard]] std::optional<Unpredicted> obstacle_to_predicting(const Application& application,
                                                                    const Actor& target,
                                                                    PredictionKey key) const;

    Machine& machine_;
    Magnitudes magnitudes_;
    const PredictionKeys& keys_;
    Views& views_;
    Cues& cues_;
};

} // namespace laglab::core
