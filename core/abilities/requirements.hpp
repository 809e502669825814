// The checks that an ability must pass to start and to commit, in GAS's order.
#pragma once

#include "core/actors/actor.hpp"

namespace laglab::core {

struct Obstacle {
    Refusal reason{};
    std::uint16_t culprit = 0; // The tag, or for a cost the attribute.
};

// Cooldown, then cost.
std::optional<Obstacle> obstacle_to_commit(const Definitions& definitions, const Actor& actor,
                                           AbilityId ability);

// Being granted, then cooldown and cost, then blocking tags, then required tags.
std::optional<Obstacle> obstacle_to_start(const Definitions& definitions, const Actor& actor,
                                          AbilityId ability);

Event obstacle_event(EventKind kind, ActorId actor, AbilityId ability, Obstacle obstacle);

} // namespace laglab::core
