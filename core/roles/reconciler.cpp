#include "core/roles/reconciler.hpp"

#include "core/base/overloaded.hpp"
#include "core/effects/grants.hpp"

#include <algorithm>

namespace laglab::core {

void Reconciler::note_relevancy(Actor& actor) {
    reset_properties(actor, Cause::relevancy);
    if (actor.definition.has_system_on_player_state()) {
        return;
    }
    replaced_.add(actor.id);
    actor.overlay.clear();
    actor.predicted_changes.clear();
    for (std::size_t tag = 0; tag < actor.loose_tags.size(); ++tag) {
        actor.loose_tags.edit(tag) = 0;
    }
    for (std::size_t index = 0; index < actor.state().attributes.size(); ++index) {
        actor.state().attributes.unshown.add(index);
    }
    systems_.cues.end_stranded(actor, Cause::relevancy);
    systems_.cues.lasting().clear_own(actor, Cause::relevancy);
}

// The next pawn on this client is a new object.
void Reconciler::reset_properties(Actor& actor, Cause cause) const {
    for (std::uint16_t index = 0; const auto& property : systems_.machine.definitions.properties) {
        if (std::exchange(actor.properties[index], property.initial) != property.initial) {
            systems_.machine.emit({cause}, EventKind::property_changed, actor.id, PropertyId{index},
                                  property.initial);
        }
        ++index;
    }
}

void Reconciler::apply(std::span<const Field> update) {
    touched_.clear();
    changed_grants_.clear();
    arrivals_.reported.clear();
    arrivals_.caught_up.clear();
    for (const Field& field : update) {
        store(field);
    }
    if (systems_.keys.acknowledgement().is_atomic()) {
        discard_replaced(update);
    }
    for (const ActorId actor : std::exchange(replaced_, {})) {
        systems_.views.refresh(systems_.actors[actor], {.cause = Cause::relevancy});
    }
    for (const ActorId actor : touched_) {
        systems_.views.refresh(systems_.actors[actor], {.cause = Cause::replicated});
    }
    for (const auto& [actor, ability] : changed_grants_) {
        // The server cancels what it has to, in messages of its own.
        announce_grant(systems_.machine, systems_.actors[actor], ability,
                       systems_.actors[actor].state().grants[index_of(ability)].holds(), false,
                       {.cause = Cause::replicated});
    }
    // Keys come last, so that the server's copies are there to take over.
    redo(arrivals_.caught_up);
    for (const PredictionKey key : arrivals_.reported) {
        redo(systems_.keys.catch_up(key));
    }
    for (const PredictionKey key : arrivals_.reported) {
        const std::vector<PredictionKey> stale = systems_.keys.sweep_behind(key);
        switch (systems_.machine.engine().stale_keys) {
        case StaleKeys::catch_up: redo(stale); break;
        case StaleKeys::reject: undo(stale); break;
        case StaleKeys::drop: break;
        }
    }
}

// So that not even a listener sees a cost counted twice.
void Reconciler::discard_replaced(std::span<const Field> update) {
    for (const ActorId actor : touched_) {
        for (const PredictionKey key : arrivals_.caught_up) {
            effects_.discard_replaced(systems_.actors[actor], key, update);
        }
    }
}

void Reconciler::store(const Field& field) {
    Actor& actor = systems_.actors[field.actor];
    if (is_of_pawn(field)) {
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
            [&](const CueState& state) {
                systems_.cues.lasting().receive(Authority(), actor, field.index, state);
            },
            [&](const TagState& state) { store(actor, TagId{field.index}, state); },
            [&](const MontageState& state) {
                follower_.receive(Authority(), actor, field.index, state);
            },
            [&](const GrantState& state) {
                Grant& grant = held.grants.edit(field.index);
                grant.level = state.level;
                if (std::exchange(grant.revocations, state.revocations) != state.revocations &&
                    state.is_granted) {
                    actor.variables.erase(AbilityId{field.index});
                }
                if (std::exchange(grant.is_permanent, state.is_granted) != state.is_granted) {
                    changed_grants_.emplace_back(actor.id, AbilityId{field.index});
                }
            },
            [&](const auto& /*keys*/) {
                systems_.keys.acknowledgement().receive(held.keys, field, systems_.keys, arrivals_);
            },
        },
        field.value);
}

void Reconciler::store(Actor& actor, AttributeId attribute, AttributeState state) const {
    const AttributeState& held = actor.state().attributes[index_of(attribute)];
    // Without REPNOTIFY_Always, a value equal to the prediction is no change, so the base stays.
    if (systems_.machine.definitions.attributes[attribute].notifies_always ||
        state.is_present != held.is_present || state.current != actor.attribute(attribute)) {
        actor.state(Authority()).attributes.edit(index_of(attribute)) = state;
    }
}

// A client has one count of a tag, and the server's replaces it.
void Reconciler::store(Actor& actor, TagId tag, TagState state) const {
    const std::size_t index = index_of(tag);
    const TagState before = std::exchange(actor.state(Authority()).tags.edit(index), state);
    if (state.loose != before.loose && std::exchange(actor.loose_tags.edit(index), 0) > 0) {
        systems_.machine.emit({Cause::replicated}, EventKind::loose_tag_changed, actor.id, tag);
    }
    if (state.owned_on_server + state.owned_on_both !=
        before.owned_on_server + before.owned_on_both) {
        actor.owned_tags.edit(index) = 0;
    }
    if (actor.sees_effects && before.granted > 0 && state.granted == 0) {
        for (const ActiveEffect& entry : actor.overlay) {
            // Under a fix, the client's own clock says when that is over.
            if (!entry.keeps_own_clock) {
                actor.blanked_tags.emplace_back(entry.state.key, tag);
            }
        }
    }
}

void Reconciler::forget_world() {
    undo(systems_.keys.reject_all());
    for (Actor& actor : systems_.actors) {
        ReplicatedState& state = actor.state(Authority());
        for (std::size_t slot = 0; slot < state.effects.size(); ++slot) {
            state.effects.edit(slot) = {};
        }
        for (std::size_t tag = 0; tag < state.tags.size(); ++tag) {
            store(actor, static_cast<TagId>(tag), TagState{});
        }
        // What stood under a dropped key.
        actor.overlay.clear();
        systems_.cues.end_stranded(actor, Cause::local);
        systems_.cues.lasting().clear(actor, Cause::local);
        state.cues = {};
        reset_properties(actor, Cause::local);
        for (std::size_t index = 0; index < state.properties.size(); ++index) {
            state.properties.edit(index) = {actor.properties[index]};
        }
        follower_.forget(Authority(), actor);
        systems_.views.refresh(actor, {});
    }
}

void Reconciler::undo(std::span<const PredictionKey> rejected) {
    for (const PredictionKey key : rejected) {
        for (Actor& actor : systems_.actors) {
            effects_.discard(actor, key, Cause::rejection);
            systems_.cues.lasting().undo(actor, key);
            systems_.montages.undo(actor, key);
        }
    }
}

void Reconciler::redo(std::span<const PredictionKey> caught_up) {
    for (const PredictionKey key : caught_up) {
        for (Actor& actor : systems_.actors) {
            effects_.discard(actor, key, Cause::catch_up);
            systems_.cues.lasting().catch_up(actor, key);
            systems_.montages.forget_key(actor, key);
        }
    }
}

} // namespace laglab::core
