#pragma once

#include "core/actors/actor.hpp"
#include "core/prediction/keys.hpp"

namespace laglab::core {

// Asserts what holds of an actor between two frames. It counts the view again from nothing.
inline void audit(const Machine& machine, const PredictionKeys& keys, const Actor& actor) {
    for (const HeldEffect& entry : actor.overlay) {
        LAGLAB_ASSERT(!entry.is_empty() && keys.is_pending(entry.state.key));
    }
    for (const PredictedChange& change : actor.predicted_changes) {
        LAGLAB_ASSERT(change.kind != PredictedChange::Kind::removal ||
                      keys.is_pending(change.origin.key));
    }
    LAGLAB_ASSERT(actor.state().effects.unshown.empty() && actor.state().tags.unshown.empty());
    std::map<EffectId, int> stacks;
    for (const HeldEffect& slot : actor.state().effects) {
        LAGLAB_ASSERT(slot.is_empty() == (slot.state.serial == Serial::none));
        LAGLAB_ASSERT(!slot.is_hidden || !machine.is_server());
        if (slot.is_shown()) {
            stacks[slot.state.effect] += slot.state.stacks;
        }
    }
    for (const auto& [effect, count] : stacks) {
        LAGLAB_ASSERT(!actor.overlay.empty() || actor.view.stacks[index_of(effect)] == count);
    }
}

} // namespace laglab::core
