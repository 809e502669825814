#include "core/abilities/requirements.hpp"

#include <algorithm>

namespace laglab::core {

std::optional<Obstacle> obstacle_to_commit(const Definitions& definitions, const Actor& actor,
                                           AbilityId ability) {
    const AbilityDefinition& definition = definitions.abilities[ability];
    if (definition.cooldown) {
        for (const TagId tag : definitions.effects[*definition.cooldown].granted_tags) {
            if (actor.has_tag(tag)) {
                return Obstacle{Refusal::cooldown, index_of(tag)};
            }
        }
    }
    if (definition.cost) {
        for (const Modifier& modifier : definitions.effects[*definition.cost].modifiers) {
            if (modifier.operation == Operation::add &&
                actor.attribute(modifier.attribute) + modifier.magnitude < 0) {
                return Obstacle{Refusal::cost, index_of(modifier.attribute)};
            }
        }
    }
    return std::nullopt;
}

std::optional<Obstacle> obstacle_to_start(const Definitions& definitions, const Actor& actor,
                                          AbilityId ability) {
    const std::vector<AbilityId>& granted = actor.definition.abilities;
    if (std::ranges::find(granted, ability) == granted.end()) {
        return Obstacle{Refusal::not_granted};
    }
    if (const auto obstacle = obstacle_to_commit(definitions, actor, ability)) {
        return obstacle;
    }
    for (const TagId tag : definitions.abilities[ability].blocking_tags) {
        if (actor.has_tag(tag)) {
            return Obstacle{Refusal::tags_blocked, index_of(tag)};
        }
    }
    for (const TagId tag : definitions.abilities[ability].required_tags) {
        if (!actor.has_tag(tag)) {
            return Obstacle{Refusal::tags_missing, index_of(tag)};
        }
    }
    return std::nullopt;
}

Event obstacle_event(EventKind kind, ActorId actor, AbilityId ability, Obstacle obstacle) {
    return {.kind = kind,
            .actor = actor,
            .subject = index_of(ability),
            .reason = index_of(obstacle.reason),
            .related = obstacle.culprit};
}

} // namespace laglab::core
