#pragma once

#include "core/effects/active_effects.hpp"

namespace laglab::core {

// Effects where they are real: GAS's order of application, and the reactions of active effects.
class ServerEffects final : public Effects, public Bus::Subscriber {
public:
    // Effects that apply each other are an error beyond this depth.
    static constexpr int nesting_max = 32;

    ServerEffects(Machine& machine, Actors& actors, Views& views, Cues& cues)
        : machine_(machine), actors_(actors), executor_(machine, actors, views, cues, *this),
          active_(machine, actors, views, executor_) {}

    void apply(const EffectSpec& spec, Actor& target, Origin origin) override;
    void remove(EffectId effect, Actor& target, const Origin& origin) override;
    void on_notification(ActorId actor, const Notification& notification,
                         const Origin& origin) override;

    Executor& executor() { return executor_; }
    ActiveEffects& active() { return active_; }

private:
    bool survives_overflow(const EffectSpec& spec, Actor& target, const Origin& origin);
    void react(Serial serial, const Reaction& reaction, const GameplayEvent& event,
               const Origin& origin);

    Machine& machine_;
    Actors& actors_;
    Executor executor_;
    ActiveEffects active_;
    int nesting_ = 0;
};

} // namespace laglab::core
