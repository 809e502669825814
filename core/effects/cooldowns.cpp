#include "core/effects/cooldowns.hpp"

namespace laglab::core {
namespace {

std::array<const std::vector<TagId>*, 2> tags_of_cooldown(const Definitions& definitions,
                                                          const AbilityDefinition& ability,
                                                          EffectId cooldown) {
    return {&definitions.effects[cooldown].granted_tags, &ability.cooldown_tags};
}

} // namespace

std::optional<TagId> Cooldowns::blocking_tag(const Actor& actor, const AbilityDefinition& ability,
                                             const Origin& origin) const {
    const Definitions& definitions = machine_.definitions;
    if (!ability.cooldown || definitions.rules.ignores_cooldowns) {
        return std::nullopt;
    }
    const std::vector<Serial> excused = nearly_over(actor, ability, origin);
    for (const std::vector<TagId>* queries :
         tags_of_cooldown(definitions, ability, *ability.cooldown)) {
        for (const TagId query : *queries) {
            int count = actor.view.tags[index_of(query)];
            for (const Serial serial : excused) {
                count -= count_granted(definitions, active_.find(serial)->held().state, query);
            }
            if (count > 0) {
                return query;
            }
        }
    }
    return std::nullopt;
}

void Cooldowns::start(Actor& actor, const AbilityDefinition& ability, const EffectOptions& options,
                      const Origin& origin) {
    if (!ability.cooldown || machine_.definitions.rules.ignores_cooldowns) {
        return;
    }
    const EffectDefinition& definition = machine_.definitions.effects[*ability.cooldown];
    EffectSpec cooldown{*ability.cooldown, actor.id, options};
    const std::vector<Serial> excused = nearly_over(actor, ability, origin);
    if (!excused.empty() && definition.duration.value_or(forever) != forever) {
        Time end = machine_.now;
        for (const Serial serial : excused) {
            end = std::max(end, active_.find(serial)->expiry);
        }
        const std::optional<Duration> own =
            active_.magnitudes().settle(cooldown, actor.id, &origin).options.duration;
        cooldown.options.duration =
            end - machine_.now + own.value_or(definition.duration.value_or(Duration{}));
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
    const auto lists = tags_of_cooldown(definitions, ability, *ability.cooldown);
    const auto is_in_the_way = [&](const EffectState& state) {
        return std::ranges::any_of(lists, [&](const std::vector<TagId>* tags) {
            return std::ranges::any_of(
                *tags, [&](TagId tag) { return count_granted(definitions, state, tag) > 0; });
        });
    };
    return active_.select(actor, [&](const EffectState& state) {
        const bool was_predicted = state.key && state.key.issuer == actor.definition.owner;
        // Between two commits with no new window, no time has passed that the server cannot see.
        const bool is_of_same_window =
            state.activation == origin.activation && (!origin.key || origin.key == state.key);
        return was_predicted && !is_of_same_window &&
               active_.find(state.serial)->expiry <=
                   machine_.now + machine_.fixes().cooldown_slack &&
               is_in_the_way(state) &&
               std::ranges::any_of(definitions.abilities, [&](const AbilityDefinition& other) {
                   return other.cooldown == state.effect;
               });
    });
}

} // namespace laglab::core
