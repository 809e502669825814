// What an actor's own state demands of an ability that is to start or to commit.
#pragma once

#include "core/tasks/systems.hpp"

namespace laglab::core {

struct Obstacle {
    Refusal reason{};
    std::uint16_t culprit = 0; // The tag, or for a cost the attribute.
};

// A cost fails if one of its additive modifiers would take the current value below 0.
std::optional<Obstacle> obstacle_to_paying(const Systems& systems, const Actor& actor,
                                           EffectId cost, const EffectOptions& options = {});
std::optional<Obstacle> obstacle_in_costs(const Systems& systems, const Actor& actor,
                                          const AbilityDefinition& ability,
                                          const EffectOptions& options);
std::optional<Obstacle> obstacle_in_cooldown(const Systems& systems, const Actor& actor,
                                             const AbilityDefinition& ability,
                                             const Origin& origin);

// Cooldown, then costs. `origin` is empty for the check before an activation.
std::optional<Obstacle> obstacle_to_commit(const Systems& systems, const Actor& actor,
                                           const AbilityDefinition& ability, const Origin& origin,
                                           const EffectOptions& options = {});

// An effect that blocks abilities by their tags.
std::optional<Obstacle> obstacle_in_effects(const Definitions& definitions, const Actor& actor,
                                            const AbilityDefinition& ability);

// Blocking tags, then required ones.
std::optional<Obstacle> obstacle_in_tags(const Actor& actor, const TagRequirements& requirements);

Event obstacle_event(EventKind kind, ActorId actor, AbilityId ability, Obstacle obstacle);

} // namespace laglab::core
