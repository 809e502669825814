#include "core/montages/follower.hpp"

namespace laglab::core {

void MontageFollower::receive(Authority authority, Actor& actor, std::size_t slot,
                              const MontageState& state) {
    using enum MontageState::Status;
    const MontageState before = std::exchange(actor.state(authority).montages.edit(slot), state);
    const Place place{actor.id, slot};
    const bool is_new = state.serial != before.serial || state.montage != before.montage ||
                        before.status != playing;
    if (before.status == playing && (is_new || state.status != playing)) {
        const bool has_completed = (is_new ? state.previous : state.status) == completed;
        close(actor, place, has_completed);
        machine_.emit({.cause = Cause::replicated, .activation = before.activation},
                      has_completed ? EventKind::montage_completed : EventKind::montage_interrupted,
                      actor.id, before.montage);
    }
    if (state.status != playing) {
        return;
    }
    if (is_new) {
        const Origin origin{.cause = Cause::replicated, .activation = state.activation};
        machine_.emit(origin, EventKind::montage_started, actor.id, state.montage);
        shown_.emplace(place,
                       Shown{NotifyCursor(machine_.definitions.montages[state.montage]), origin});
    }
    Shown& shown = shown_.at(place);
    if (is_new || state.sections_entered != before.sections_entered) {
        enter(actor, shown, state, is_new);
    } else {
        follow_position(actor, shown, state);
    }
    advance(actor, shown);
}

void MontageFollower::forget(Authority authority, Actor& actor) {
    for (std::size_t slot = 0; slot < actor.state().montages.size(); ++slot) {
        receive(authority, actor, slot, {.previous = MontageState::Status::interrupted});
    }
}

void MontageFollower::close(Actor& actor, const Place& place, bool has_completed) {
    Shown& shown = shown_.at(place);
    fire_until(actor, shown, has_completed ? forever : shown.head.position_at(machine_.now));
    for (const TagId event : shown.cursor.pending_ends()) {
        send_notify(machine_, actor, event, shown.origin);
    }
    shown_.erase(place);
}

void MontageFollower::enter(Actor& actor, Shown& shown, const MontageState& state, bool is_new) {
    const MontageDefinition& definition = machine_.definitions.montages[state.montage];
    if (!is_new) {
        // So near its end, the section before has run out, and was not left by a jump.
        const Duration position = shown.head.position_at(machine_.now);
        const bool has_run_out = position + drift_max >= definition.end_of(shown.section);
        fire_until(actor, shown, has_run_out ? forever : position);
    }
    if (!definition.sections.empty()) {
        machine_.emit(shown.origin, EventKind::montage_section, actor.id, state.montage,
                      index_of(state.section));
    }
    const Duration start = definition.start_of(state.section);
    shown.section = state.section;
    shown.cursor.seek(start);
    shown.head = {state.position.value_or(start), machine_.now, state.rate};
}

void MontageFollower::follow_position(Actor& actor, Shown& shown, const MontageState& state) {
    const Duration position = shown.head.position_at(machine_.now);
    const Duration error = state.position.value_or(position) - position;
    const bool snaps = std::chrono::abs(error) > drift_max;
    fire_until(actor, shown, position);
    shown.head = {snaps ? position + error : position, machine_.now, state.rate};
    if (!snaps) {
        return;
    }
    machine_.emit(shown.origin, EventKind::montage_snapped, actor.id, state.montage,
                  std::chrono::duration<float>(error).count());
    // A snap forward leaves the cursor behind, so the notifies in between are due.
    if (error < Duration{0}) {
        shown.cursor.seek(shown.head.position);
    }
}

void MontageFollower::fire_until(Actor& actor, Shown& shown, Duration position) {
    for (auto mark = shown.cursor.next();
         mark.position <= position && shown.cursor.is_within(mark, shown.section);
         mark = shown.cursor.next()) {
        send_notify(machine_, actor, shown.cursor.pass(mark), shown.origin);
    }
}

void MontageFollower::advance(Actor& actor, Shown& shown) {
    fire_until(actor, shown, shown.head.position_at(machine_.now));
    shown.timer = {};
    if (const auto mark = shown.cursor.next(); shown.cursor.is_within(mark, shown.section)) {
        // Rounding may put the mark's time just short of its position.
        const Time due = std::max(shown.head.time_of(mark.position), machine_.now + Duration{1});
        shown.timer =
            machine_.animation.start(due, [this, &actor, &shown] { advance(actor, shown); });
    }
}

} // namespace laglab::core
