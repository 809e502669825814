#include "core/montages/montages.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

using Status = MontageState::Status;

EventKind ending_event(bool completed) {
    return completed ? EventKind::montage_completed : EventKind::montage_interrupted;
}

} // namespace

void Montages::play(Actor& actor, MontageId montage, const Origin& origin, OnEnd on_end) {
    const OnEnd replaced = playing_.contains(actor.id)
                               ? close(actor, MontageEnding::interrupted, Cause::local)
                               : nullptr;
    const Duration length = std::max(machine_.definitions.montages[montage].length, Duration{1});
    Timer timer = machine_.timers.start(machine_.now + length, [this, &actor] {
        close(actor, MontageEnding::completed, Cause::timer)(MontageEnding::completed);
    });
    playing_.emplace(actor.id, Playing{montage, origin, std::move(on_end), std::move(timer)});
    if (machine_.is_server()) {
        actor.montage = {machine_.next_serial(), montage, Status::playing, machine_.now,
                         origin.activation};
        actor.has_unpublished_changes = true;
    }
    machine_.emit(origin, EventKind::montage_started, actor.id, montage);
    if (replaced) {
        replaced(MontageEnding::interrupted);
    }
}

void Montages::stop_started_by(Actor& actor, ActivationId activation, Cause cause) {
    const auto found = playing_.find(actor.id);
    if (found != playing_.end() && found->second.origin.activation == activation) {
        close(actor, MontageEnding::interrupted, cause)(MontageEnding::interrupted);
    }
}

void Montages::undo(Actor& actor, PredictionKey key) {
    const auto found = playing_.find(actor.id);
    if (found != playing_.end() && found->second.origin.key == key) {
        close(actor, MontageEnding::interrupted, Cause::rejection)(MontageEnding::interrupted);
    }
}

void Montages::forget_key(const Actor& actor, PredictionKey key) {
    const auto found = playing_.find(actor.id);
    if (found != playing_.end() && found->second.origin.key == key) {
        found->second.origin.key = {};
    }
}

Montages::OnEnd Montages::close(Actor& actor, MontageEnding ending, Cause cause) {
    const auto entry = playing_.extract(actor.id);
    Playing& playing = entry.mapped();
    const bool completed = ending == MontageEnding::completed;
    if (machine_.is_server()) {
        actor.montage.status = completed ? Status::completed : Status::interrupted;
        actor.has_unpublished_changes = true;
    }
    machine_.emit(playing.origin.with(cause), ending_event(completed), actor.id, playing.montage);
    return std::move(playing.on_end);
}

void Montages::receive(Actor& actor, const MontageState& state) const {
    const MontageState before = std::exchange(actor.montage, state);
    const bool is_new = state.serial != before.serial;
    if (before.status == Status::playing && (is_new || state.status != Status::playing)) {
        // When another montage took its place, the server's word on how it ended was never sent.
        const Duration length = machine_.definitions.montages[before.montage].length;
        const bool completed =
            is_new ? state.start - before.start >= length : state.status == Status::completed;
        machine_.emit({.cause = Cause::replicated, .activation = before.activation},
                      ending_event(completed), actor.id, before.montage);
    }
    if (is_new && state.status == Status::playing) {
        machine_.emit({.cause = Cause::replicated, .activation = state.activation},
                      EventKind::montage_started, actor.id, state.montage);
    }
}

} // namespace laglab::core
