#pragma once

#include "core/actors/actor.hpp"
#include "core/prediction/keys.hpp"

namespace laglab::core {

// Asserts what holds of an actor between two frames. It counts stacks and tags again from nothing.
inline void audit(const Machine& machine, const PredictionKeys& keys, const Actor& actor) {
    // What was predicted under a dropped key stays.
    const auto may_stand = [&](PredictionKey key) {
        return keys.is_pending(key) || keys.has_dropped_any();
    };
    for (const ActiveEffect& entry : actor.overlay) {
        LAGLAB_ASSERT(!entry.is_empty() && may_stand(entry.state.key));
    }
    for (const PredictedChange& change : actor.predicted_changes) {
        LAGLAB_ASSERT(change.kind != PredictedChange::Kind::removal ||
                      may_stand(change.origin.key));
    }
    LAGLAB_ASSERT(actor.state().effects.unshown.empty() && actor.state().tags.unshown.empty());
    // A larger actor would make each of its frames slow, and show no more.
    constexpr std::size_t audited_slots_max = 64;
    if (!actor.overlay.empty() || actor.state().effects.size() > audited_slots_max) {
        return;
    }
    std::map<EffectId, int> stacks;
    std::map<TagId, int> tags;
    for (const ActiveEffect& slot : actor.state().effects) {
        LAGLAB_ASSERT(slot.is_empty() == (slot.state.serial == Serial::none));
        if (slot.is_shown()) {
            const EffectDefinition& effect = machine.definitions.effects[slot.state.effect];
            stacks[slot.state.effect] += slot.state.stacks;
            const bool grants = actor.sees_effects && effect.duration && !slot.is_inhibited;
            for (const std::vector<TagId>* list : {&effect.granted_tags, &slot.state.added_tags}) {
                for (const TagId tag : *list) {
                    tags[tag] += grants ? 1 : 0;
                }
            }
        }
    }
    for (const auto& [effect, count] : stacks) {
        LAGLAB_ASSERT(actor.view.stacks[index_of(effect)] == count);
    }
    for (const auto& [tag, count] : tags) {
        LAGLAB_ASSERT(actor.view.granted_tags[index_of(tag)] ==
                      count + (actor.sees_effects ? 0 : actor.state().tags[index_of(tag)].granted));
    }
}

} // namespace laglab::core
