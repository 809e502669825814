#include "core/roles/reconciler.hpp"

#include "core/base/overloaded.hpp"
#include "core/effects/grants.hpp"

#include <algorithm>

namespace laglab::core {

void Reconciler::apply(std::span<const Field> update) {
    touched_.clear();
    changed_grants_.clear();
    arrivals_.reported.clear();
    arrivals_.caught_up.clear();
    for (const Field& field : update) {
        store(field);
    }
    if (keys_.acknowledgement().is_atomic()) {
        discard_replaced(update);
    }
    for (const ActorId actor : touched_) {
        views_.refresh(actors_[actor], {.cause = Cause::replicated});
    }
    for (const auto& [actor, ability] : changed_grants_) {
        // The server cancels what it has to, in messages of its own.
        announce_grant(machine_, actors_[actor], ability,
                       actors_[actor].state().grants[index_of(ability)].holds(), false,
                       {.cause = Cause::replicated});
    }
    // Keys come last, so that the server's copies are there to take over.
    redo(arrivals_.caught_up);
    for (const PredictionKey key : arrivals_.reported) {
        redo(keys_.catch_up(key));
    }
    for (const PredictionKey key : arrivals_.reported) {
        redo(keys_.sweep_behind(key));
    }
}

// So that not even a listener sees a cost counted twice.
void Reconciler::discard_replaced(std::span<const Field> update) {
    for (const ActorId actor : touched_) {
        for (const PredictionKey key : arrivals_.caught_up) {
            effects_.discard_replaced(actors_[actor], key, update);
        }
    }
}

void Reconciler::store(const Field& field) {
    Actor& actor = actors_[field.actor];
    if (is_of_arena(field)) {
        return;
    }
    ReplicatedState& held = actor.state(Authority());
    touched_.add(field.actor);
    std::visit(
        Overloaded{
            [&](const AttributeState& state) { store(actor, AttributeId{field.index}, state); },
            [&](const EffectState& state) {
                effects_.receive(Authority(), actor, field.index, state);
            },
            [&](const TagState& state) { held.tags.edit(field.index) = state; },
            [&](const MontageState& state) { follower_.receive(Authority(), actor, state); },
            [&](const GrantState& state) {
                if (std::exchange(held.grants.edit(field.index).is_permanent, state.is_granted) !=
                    state.is_granted) {
                    changed_grants_.emplace_back(actor.id, AbilityId{field.index});
                }
            },
            [&](const auto& /*keys*/) {
                keys_.acknowledgement().receive(held.keys, field, keys_, arrivals_);
            },
        },
        field.value);
}

void Reconciler::store(Actor& actor, AttributeId attribute, AttributeState state) const {
    const AttributeState& held = actor.state().attributes[index_of(attribute)];
    // Without REPNOTIFY_Always, a value equal to the prediction is no change, so the base stays.
    if (machine_.definitions.attributes[attribute].notifies_always ||
        state.is_present != held.is_present || state.current != actor.attribute(attribute)) {
        actor.state(Authority()).attributes.edit(index_of(attribute)) = state;
    }
}

void Reconciler::forget_world() {
    undo(keys_.reject_all());
    for (Actor& actor : actors_) {
        ReplicatedState& state = actor.state(Authority());
        for (std::size_t slot = 0; slot < state.effects.size(); ++slot) {
            state.effects.edit(slot) = {};
        }
        for (std::size_t tag = 0; tag < state.tags.size(); ++tag) {
            state.tags.edit(tag) = {};
        }
        follower_.receive(Authority(), actor, {.previous = MontageState::Status::interrupted});
        views_.refresh(actor, {});
    }
}

void Reconciler::undo(std::span<const PredictionKey> rejected) {
    for (const PredictionKey key : rejected) {
        for (Actor& actor : actors_) {
            effects_.discard(actor, key, Cause::rejection);
            montages_.undo(actor, key);
        }
    }
}

void Reconciler::redo(std::span<const PredictionKey> caught_up) {
    for (const PredictionKey key : caught_up) {
        for (Actor& actor : actors_) {
            effects_.discard(actor, key, Cause::catch_up);
            montages_.forget_key(actor, key);
        }
    }
}

} // namespace laglab::core
