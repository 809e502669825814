#include "core/replication/publisher.hpp"

namespace laglab::core {
namespace {

// Brings `published` up to date, and says whether it was behind.
template <class State>
bool update(State& published, const State& current) {
    return std::exchange(published, current) != current;
}

template <class State>
Field field(const Actor& actor, std::size_t index, const State& state) {
    return {actor.id, static_cast<std::uint16_t>(index), state};
}

} // namespace

Publisher::Publisher(Machine& machine, Actors& actors) : machine_(machine), actors_(actors) {
    for (const Actor& actor : actors_) {
        published_.push_back({actor.attributes, {}, actor.replicated_tags, {}, {}});
    }
}

void Publisher::publish() {
    for (Actor& actor : actors_) {
        if (std::exchange(actor.has_unpublished_changes, false)) {
            Published& published = published_[index_of(actor.id)];
            publish_attributes(actor, published);
            publish_effects(actor, published);
            publish_tags(actor, published);
            publish_montage(actor, published);
            publish_keys(actor, published);
        }
    }
}

void Publisher::publish_attributes(const Actor& actor, Published& published) const {
    for (std::size_t index = 0; index < actor.attributes.size(); ++index) {
        if (update(published.attributes[index], actor.attributes[index])) {
            machine_.for_each_client([&](MachineId client) {
                machine_.outbox.send_state(client, field(actor, index, actor.attributes[index]));
            });
        }
    }
}

void Publisher::publish_effects(const Actor& actor, Published& published) const {
    published.effects.resize(actor.effects.size());
    for (std::size_t slot = 0; slot < actor.effects.size(); ++slot) {
        const EffectState& current = actor.effects[slot].state;
        const EffectState before = std::exchange(published.effects[slot], current);
        if (before == current) {
            continue;
        }
        machine_.for_each_client([&](MachineId client) {
            const EffectState seen = effect_seen_by(client, actor, current);
            if (seen != effect_seen_by(client, actor, before)) {
                machine_.outbox.send_state(client, field(actor, slot, seen));
            }
        });
    }
}

EffectState Publisher::effect_seen_by(MachineId client, const Actor& actor,
                                      EffectState state) const {
    state.key = key_seen_by(client, state.key);
    if (state.serial == Serial::none || actor.definition.replicates_effects_to(client)) {
        return state;
    }
    state.stacks = 0;
    return machine_.definitions.effects[state.effect].cues.empty() ? EffectState{} : state;
}

void Publisher::publish_tags(const Actor& actor, Published& published) const {
    for (std::size_t index = 0; index < published.tags.size(); ++index) {
        const TagState current{static_cast<std::uint16_t>(actor.view.granted_tags[index])};
        if (update(published.tags[index], current)) {
            machine_.for_each_client([&](MachineId client) {
                if (!actor.definition.replicates_effects_to(client)) {
                    machine_.outbox.send_state(client, field(actor, index, current));
                }
            });
        }
    }
}

void Publisher::publish_montage(const Actor& actor, Published& published) const {
    if (update(published.montage, actor.montage)) {
        machine_.for_each_client([&](MachineId client) {
            if (client != actor.definition.owner) {
                machine_.outbox.send_state(client, field(actor, 0, actor.montage));
            }
        });
    }
}

void Publisher::publish_keys(const Actor& actor, Published& published) const {
    for (std::size_t slot = 0; slot < key_ring_size; ++slot) {
        if (update(published.key_ring[slot], actor.key_ring[slot])) {
            machine_.outbox.send_state(actor.definition.owner,
                                       field(actor, slot, actor.key_ring[slot]));
        }
    }
}

} // namespace laglab::core
