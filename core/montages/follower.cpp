#include "core/montages/follower.hpp"

namespace laglab::core {

void MontageFollower::receive(Authority authority, Actor& actor, const MontageState& state) {
    using enum MontageState::Status;
    const MontageState before = std::exchange(actor.state(authority).montage, state);
    const bool is_new = state.serial != before.serial;
    if (before.status == playing && (is_new || state.status != playing)) {
        const bool has_completed = (is_new ? state.previous : state.status) == completed;
        machine_.emit({.cause = Cause::replicated, .activation = before.activation},
                      has_completed ? EventKind::montage_completed : EventKind::montage_interrupted,
                      actor.id, before.montage);
    }
    if (state.status != playing) {
        return;
    }
    const Origin origin{.cause = Cause::replicated, .activation = state.activation};
    if (is_new) {
        machine_.emit(origin, EventKind::montage_started, actor.id, state.montage);
    }
    const bool has_jumped = is_new || state.sections_entered != before.sections_entered;
    if (has_jumped && !machine_.definitions.montages[state.montage].sections.empty()) {
        machine_.emit(origin, EventKind::montage_section, actor.id, state.montage,
                      index_of(state.section));
    }
    follow_position(actor, has_jumped);
}

void MontageFollower::follow_position(const Actor& actor, bool has_jumped) {
    const MontageState& state = actor.state().montage;
    if (!state.position) {
        return;
    }
    PlayHead& head = heads_[actor.id];
    const Duration shown = has_jumped ? *state.position : head.position_at(machine_.now);
    const Duration error = *state.position - shown;
    const bool snaps = std::chrono::abs(error) > drift_max;
    if (snaps) {
        machine_.emit({.cause = Cause::replicated, .activation = state.activation},
                      EventKind::montage_snapped, actor.id, state.montage,
                      std::chrono::duration<float>(error).count());
    }
    head = {snaps ? *state.position : shown, machine_.now, state.rate};
}

} // namespace laglab::core
