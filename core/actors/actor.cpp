#include "core/actors/actor.hpp"

namespace laglab::core {
namespace {

AttributeState initial_state(const AttributeDefinition& attribute, bool is_present) {
    const float value = is_present ? attribute.initial : 0;
    return {value, value, is_present};
}

} // namespace

Actor::Actor(const Machine& machine, ActorId actor_id)
    : definition(machine.definitions.actors[actor_id]), id(actor_id),
      is_local(definition.owner == machine.id),
      sees_effects(definition.replicates_effects_to(machine.id)),
      loose_tags(machine.definitions.tags.size()), owned_tags(machine.definitions.tags.size()),
      inputs_held(machine.definitions.abilities.size()), is_on_server_(machine.is_server()) {
    const Definitions& definitions = machine.definitions;
    state_.tags = Tracked<TagState>(definitions.tags.size());
    state_.grants = Tracked<Grant>(definitions.abilities.size());
    position = state_.pose.position = definitions.spawn_of(id, 0);
    state_.avatar.is_away = !definition.starts_online && definition.owner != MachineId::server;
    is_bound = definition.binds_on.empty() || machine.is_server();
    for (const PropertyDefinition& property : definitions.properties) {
        state_.properties.edit(properties.size()) = {property.initial};
        properties.push_back(property.initial);
    }
    for (const AttributeDefinition& attribute : definitions.attributes) {
        state_.attributes.edit(state_.attributes.size()) =
            initial_state(attribute, definition.has_set(attribute.set));
    }
    for (const InitialValue& initial : definition.initial_values) {
        if (AttributeState& state = state_.attributes.edit(index_of(initial.attribute));
            state.is_present) {
            state = {initial.value, initial.value};
        }
    }
    for (const AbilityId ability : definition.abilities) {
        state_.grants.edit(index_of(ability)).is_permanent = true;
    }
    view.attributes.resize(definitions.attributes.size());
    view.granted_tags.resize(definitions.tags.size());
    view.tags.resize(definitions.tags.size());
    view.stacks.resize(definitions.effects.size());
}

const ActiveEffect* Actor::holder_of(EffectHandle handle) const {
    for (const std::span<const ActiveEffect> list : held_effects()) {
        if (const auto held = std::ranges::find(list, handle, &ActiveEffect::handle);
            held != list.end()) {
            return &*held;
        }
    }
    return nullptr;
}

void ReplicatedState::reset_set(const Definitions& definitions, AttributeSetId set,
                                bool is_present) {
    for (std::size_t index = 0; index < attributes.size(); ++index) {
        const AttributeDefinition& attribute =
            definitions.attributes[static_cast<AttributeId>(index)];
        if (attribute.set == set && attributes[index].is_present != is_present) {
            attributes.edit(index) = initial_state(attribute, is_present);
        }
    }
}

std::uint16_t checked_tag_count(const Definitions& definitions, const Actor& actor, TagId tag,
                                std::int64_t count) {
    if (count > UINT16_MAX) {
        throw RuleError("'" + actor.definition.name + "' holds the tag '" +
                        definitions.tags[tag].name + "' more than " + std::to_string(UINT16_MAX) +
                        " times");
    }
    return static_cast<std::uint16_t>(count);
}

int count_granted(const Definitions& definitions, const EffectState& effect, TagId query) {
    const auto matches = [&](TagId tag) { return definitions.tag_matches(tag, query); };
    return static_cast<int>(
        std::ranges::count_if(definitions.effects[effect.effect].granted_tags, matches) +
        std::ranges::count_if(effect.added_tags, matches));
}

Duration time_remaining(const Machine& machine, const Actor& actor, TagId tag) {
    if (!machine.definitions.rules.sends_server_time) {
        throw RuleError("the time left of an effect needs Rules::sends_server_time");
    }
    Duration longest{};
    for (const std::span<const ActiveEffect> list : actor.held_effects()) {
        for (const ActiveEffect& held : list) {
            if (!held.is_shown() || held.is_inhibited ||
                count_granted(machine.definitions, held.state, tag) == 0) {
                continue;
            }
            const bool is_own = held.state.serial == Serial::none || held.keeps_own_clock;
            const Time expiry = is_own ? held.own_expiry : held.state.expiry;
            const Time now = is_own ? machine.now : machine.now - machine.server_time_lag;
            if (expiry != Time{0}) {
                longest = std::max(longest, expiry == forever ? forever : expiry - now);
            }
        }
    }
    return longest;
}

Actors::Actors(const Machine& machine) {
    reserve(machine.definitions.actors.size());
    for (std::size_t index = 0; index < machine.definitions.actors.size(); ++index) {
        emplace_back(machine, static_cast<ActorId>(index));
    }
}

} // namespace laglab::core
