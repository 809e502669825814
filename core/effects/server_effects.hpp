#pragma once

#include "core/effects/active_effects.hpp"

namespace laglab::core {

// Effects where they are real: GAS's order of application, and the reactions of active effects.
class ServerEffects final : public Effects, public Bus::Subscriber {
public:
    ServerEffects(Machine& machine, Actors& actors, Views& views, Cues& cues)
        : machine_(machine), actors_(actors), executor_(machine, actors, views, cues, *this),
          active_(machine, actors, views, executor_) {}

    EffectHandle apply(const EffectSpec& given, Actor& target, Origin origin) override;
    void remove(const EffectQuery& query, Actor& target, const Origin& origin) override;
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
    bool has_removal_requirements_ =
        std::ranges::any_of(machine_.definitions.effects, [](const EffectDefinition& effect) {
            return !effect.removal.is_empty();
        });
    int nesting_ = 0;
};

} // namespace laglab::core
