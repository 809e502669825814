// What `Actions` does with effects and cues.
#include "core/abilities/caller.hpp"

namespace laglab {

void Actions::apply(EffectId effect, ActorId to, const EffectOptions& options) {
    if (const core::Caller by = caller(); by.has_side_effects) {
        by.systems.effects.apply({effect, by.actor.id, options}, by.systems.actors[to], by.origin);
    }
}

void Actions::cue_on(TagId cue, ActorId on) {
    if (const core::Caller by = caller(); by.has_side_effects) {
        by.systems.cues.execute(by.systems.actors[on], cue, by.origin);
    }
}

void Actions::remove(EffectId effect, ActorId from) {
    if (const core::Caller by = caller(); by.has_side_effects) {
        by.systems.effects.remove(effect, by.systems.actors[from], by.origin);
    }
}

} // namespace laglab
