#pragma once

#include "core/abilities/abilities.hpp"

namespace laglab::core {

// A player's buttons: one for each ability, with confirm and cancel beside it.
class Inputs {
public:
    Inputs(const Systems& systems, Abilities& abilities)
        : systems_(systems), abilities_(abilities) {}

    // Goes to a combo that is open to it, or else to a waiting task, or else activates the ability.
    void press(Actor& actor, AbilityId ability, const Origin& origin);
    void release(Actor& actor, AbilityId ability, const Origin& origin);
    // True if a task of that ability took it.
    bool offer(const Actor& actor, AbilityId ability, Signal signal, const Origin& origin);

private:
    void retry_next_frame(Actor& actor, AbilityId ability, const Origin& origin);

    const Systems& systems_;
    Abilities& abilities_;
    std::map<std::pair<ActorId, AbilityId>, Timer> retries_;
};

} // namespace laglab::core
