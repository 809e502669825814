#include "core/actors/actor.hpp"

namespace laglab::core {

Actor::Actor(const Machine& machine, ActorId actor_id)
    : id(actor_id), definition(machine.definitions.actors[actor_id]),
      is_local(definition.owner == machine.id),
      sees_effects(definition.replicates_effects_to(machine.id)),
      replicated_tags(machine.definitions.tags.size()), loose_tags(machine.definitions.tags.size()),
      inputs_held(machine.definitions.abilities.size()) {
    const Definitions& definitions = machine.definitions;
    attributes.reserve(definitions.attributes.size());
    for (const AttributeDefinition& attribute : definitions.attributes) {
        has_attribute.push_back(definition.has_set(attribute.set));
        attributes.push_back({attribute.initial, attribute.initial});
    }
    for (const InitialValue& initial : definition.initial_values) {
        attributes[index_of(initial.attribute)] = {initial.value, initial.value};
    }
    view.attributes.resize(definitions.attributes.size());
    view.granted_tags.resize(definitions.tags.size());
    view.tags.resize(definitions.tags.size());
    view.stacks.resize(definitions.effects.size());
}

Actors::Actors(const Machine& machine) {
    actors_.reserve(machine.definitions.actors.size());
    for (std::size_t index = 0; index < machine.definitions.actors.size(); ++index) {
        actors_.emplace_back(machine, static_cast<ActorId>(index));
    }
}

} // namespace laglab::core
