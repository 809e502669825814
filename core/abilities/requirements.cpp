#include "core/abilities/requirements.hpp"

#include "core/effects/magnitudes.hpp"

namespace laglab::core {

std::optional<Obstacle> obstacle_to_paying(const Systems& systems, const Actor& actor,
                                           EffectId cost, const EffectOptions& options) {
    const Definitions& definitions = systems.machine.definitions;
    if (definitions.rules.ignores_costs) {
        return std::nullopt;
    }
    const EffectDefinition& effect = definitions.effects[cost];
    const std::vector<float> magnitudes =
        Magnitudes(systems.machine, systems.actors).of({cost, actor.id, options}, actor.id);
    for (std::size_t index = 0; index < effect.modifiers.size(); ++index) {
        const Modifier& modifier = effect.modifiers[index];
        if (modifier.operation == Operation::add &&
            actor.attribute(modifier.attribute) + Magnitudes::pick(effect, magnitudes, index) < 0) {
            return Obstacle{Refusal::cost, index_of(modifier.attribute)};
        }
    }
    return std::nullopt;
}

std::optional<Obstacle> obstacle_in_costs(const Systems& systems, const Actor& actor,
                                          const AbilityDefinition& ability,
                                          const EffectOptions& options) {
    std::optional<Obstacle> obstacle =
        ability.cost ? obstacle_to_paying(systems, actor, *ability.cost, options) : std::nullopt;
    for (auto cost = ability.hit_costs.begin(); !obstacle && cost != ability.hit_costs.end();
         ++cost) {
        obstacle = obstacle_to_paying(systems, actor, *cost, options);
    }
    return obstacle;
}

std::optional<Obstacle> obstacle_in_cooldown(const Systems& systems, const Actor& actor,
                                             const AbilityDefinition& ability,
                                             const Origin& origin) {
    const std::optional<TagId> tag = systems.cooldowns.blocking_tag(actor, ability, origin);
    return tag ? std::optional(Obstacle{Refusal::cooldown, index_of(*tag)}) : std::nullopt;
}

std::optional<Obstacle> obstacle_to_commit(const Systems& systems, const Actor& actor,
                                           const AbilityDefinition& ability, const Origin& origin,
                                           const EffectOptions& options) {
    const std::optional<Obstacle> obstacle = obstacle_in_cooldown(systems, actor, ability, origin);
    return obstacle ? obstacle : obstacle_in_costs(systems, actor, ability, options);
}

std::optional<Obstacle> obstacle_in_effects(const Definitions& definitions, const Actor& actor,
                                            const AbilityDefinition& ability) {
    if (ability.tags.empty()) {
        return std::nullopt;
    }
    for (const std::span<const ActiveEffect> list : actor.held_effects()) {
        for (const ActiveEffect& held : list) {
            // A slot may be there only for its cues, or for the summary.
            if (!held.is_shown() || held.is_inhibited ||
                (!actor.sees_effects && held.state.serial != Serial::none)) {
                continue;
            }
            if (const std::optional<TagId> tag = definitions.first_match(
                    ability.tags, definitions.effects[held.state.effect].blocks)) {
                return Obstacle{Refusal::tags_blocked, index_of(*tag)};
            }
        }
    }
    return std::nullopt;
}

std::optional<Obstacle> obstacle_in_tags(const Actor& actor, const TagRequirements& requirements) {
    for (const TagId tag : requirements.blocking) {
        if (actor.has_tag(tag)) {
            return Obstacle{Refusal::tags_blocked, index_of(tag)};
        }
    }
    for (const TagId tag : requirements.required) {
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
