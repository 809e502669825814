#include "core/effects/cooldowns.hpp"

namespace laglab::core {

std::optional<TagId> Cooldowns::blocking_tag(const Actor& actor, const AbilityDefinition& ability,
                                             const Origin& origin) const {
    const Definitions& definitions = machine_.definitions;
    if (!ability.cooldown || definitions.rules.ignores_cooldowns) {
        return std::nullopt;
    }
    const std::vector<Serial> excused = nearly_over(actor, ability, origin);
    for (const TagId query : definitions.effects[*ability.cooldown].granted_tags) {
        std::ptrdiff_t count = actor.view.tags[index_of(query)];
        for (const Serial serial : excused) {
            count -= std::ranges::count_if(
                definitions.effects[active_.find(serial)->spec.effect].granted_tags,
                [&](TagId tag) { return definitions.tag_matches(tag, query); });
        }
        if (count > 0) {
            return query;
        }
    }
    return std::nullopt;
}

void Cooldowns::start(Actor& actor, const AbilityDefinition& ability, const Origin& origin) {
    if (!ability.cooldown || machine_.definitions.rules.ignores_cooldowns) {
        return;
    }
    const EffectDefinition& definition = machine_.definitions.effects[*ability.cooldown];
    EffectSpec cooldown{*ability.cooldown, actor.id};
    const std::vector<Serial> excused = nearly_over(actor, ability, origin);
    if (!excused.empty() && definition.duration.value_or(forever) != forever) {
        Time end = machine_.now;
        for (const Serial serial : excused) {
            end = std::max(end, active_.find(serial)->expiry);
        }
        cooldown.options.duration = end - machine_.now + definition.duration.value_or(Duration{});
    }
    active_.remove(excused, origin);
    effects_.apply(cooldown, actor, origin);
    if (!machine_.is_server() && is_reconciled(actor, ability) && !definition.period) {
        effect_timers_.start(actor, cooldown, origin);
    }
}

bool Cooldowns::is_reconciled(const Actor& actor, const AbilityDefinition& ability) const {
    const MachineId owner = actor.definition.owner;
    return machine_.has(Fix::cooldown_reconciliation) && owner != MachineId::server &&
           ability.policy == ExecutionPolicy::local_predicted &&
           actor.definition.replicates_effects_to(owner);
}

std::vector<Serial> Cooldowns::nearly_over(const Actor& actor, const AbilityDefinition& ability,
                                           const Origin& origin) const {
    if (!machine_.is_server() || !ability.cooldown || !is_reconciled(actor, ability)) {
        return {};
    }
    const Definitions& definitions = machine_.definitions;
    const std::vector<TagId>& tags = definitions.effects[*ability.cooldown].granted_tags;
    return active_.select(actor, [&](const EffectState& state) {
        const bool was_predicted = state.key && state.key.issuer == actor.definition.owner;
        // Between two commits with no new window, no time has passed that the server cannot see.
        const bool is_of_same_window =
            state.activation == origin.activation && (!origin.key || origin.key == state.key);
        return was_predicted && !is_of_same_window &&
               active_.find(state.serial)->expiry <=
                   machine_.now + machine_.fixes().cooldown_slack &&
               definitions.first_match(definitions.effects[state.effect].granted_tags, tags) &&
               std::ranges::any_of(definitions.abilities, [&](const AbilityDefinition& other) {
                   return other.cooldown == state.effect;
               });
    });
}

} // namespace laglab::core
