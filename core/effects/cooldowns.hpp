#pragma once

#include "core/effects/active_effects.hpp"
#include "core/effects/client_effect_timers.hpp"

namespace laglab::core {

// Whether an ability is on cooldown, and putting it there. In stock GAS that is only a tag, which
// the server's update takes away. Under cooldown-reconciliation the owner ends it by its own clock.
// The server then lets a use come early, and adds what was left to the next cooldown: a rate limit
// by virtual scheduling, under which jitter cancels out and a head start cannot be gained twice.
class Cooldowns {
public:
    Cooldowns(const Machine& machine, Effects& effects, ActiveEffects& active,
              ClientEffectTimers& effect_timers)
        : machine_(machine), effects_(effects), active_(active), effect_timers_(effect_timers) {}

    // `origin` is that of a commit, and empty for the check before an activation.
    [[nodiscard]] std::optional<TagId>
    blocking_tag(const Actor& actor, const AbilityDefinition& ability, const Origin& origin) const;
    void start(Actor& actor, const AbilityDefinition& ability, const EffectOptions& options,
               const Origin& origin);

private:
    [[nodiscard]] bool is_reconciled(const Actor& actor, const AbilityDefinition& ability) const;
    // On the server: the cooldowns in the ability's way that may be over by its owner's clock.
    [[nodiscard]] std::vector<Serial>
    nearly_over(const Actor& actor, const AbilityDefinition& ability, const Origin& origin) const;

    const Machine& machine_;
    Effects& effects_;
    ActiveEffects& active_;
    ClientEffectTimers& effect_timers_;
};

} // namespace laglab::core
