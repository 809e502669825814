#include "core/montages/montages.hpp"

#include "core/montages/sweep_samples.hpp"

namespace laglab::core {
namespace {

float usable_rate(float rate) {
    return std::isnan(rate) ? 1 : std::clamp(rate, play_rate_min, play_rate_max);
}

} // namespace

void Montages::play(Actor& actor, MontageId montage, SectionId section, float rate,
                    const Origin& origin, Callbacks callbacks) {
    const auto replaced = playing_.contains(actor.id)
                              ? close(actor, MontageEnding::interrupted, Cause::local)
                              : nullptr;
    Playing& playing = playing_[actor.id];
    playing = {montage, origin, std::move(callbacks), {}, {.rate = usable_rate(rate)}};
    actor.on_server([&](ReplicatedState& state) {
        state.montage = {.serial = machine_.next_serial(),
                         .montage = montage,
                         .status = MontageState::Status::playing,
                         .previous = state.montage.status,
                         .activation = origin.activation};
    });
    actor.force_pawn_update();
    machine_.emit(origin, EventKind::montage_started, actor.id, montage);
    enter(actor, playing, section, machine_.now, origin.cause);
    if (replaced) {
        replaced(MontageEnding::interrupted);
    }
}

const Montages::Playing* Montages::find(ActorId actor, ActivationId activation) const {
    const auto found = playing_.find(actor);
    const bool matches = found != playing_.end() && found->second.origin.activation == activation;
    return matches ? &found->second : nullptr;
}

void Montages::jump(Actor& actor, ActivationId activation, SectionId section, Cause cause) {
    if (find(actor.id, activation) != nullptr) {
        enter(actor, playing_.at(actor.id), section, machine_.now, cause);
    }
}

void Montages::set_rate(Actor& actor, ActivationId activation, float rate) {
    if (find(actor.id, activation) != nullptr) {
        Playing& playing = playing_.at(actor.id);
        playing.head = {playing.head.position_at(machine_.now), machine_.now, usable_rate(rate)};
        set_timer(actor, playing);
        mirror(actor, playing);
        playing.callbacks.on_progress();
    }
}

void Montages::stop(Actor& actor, ActivationId activation, Cause cause) {
    if (const Playing* playing = find(actor.id, activation)) {
        // The other machine's end comes before this frame's animation. It cuts off the notifies,
        // but nobody could tell a montage that stops in its last frame from one that completes.
        const MontageEnding ending = cause == Cause::replicated && has_run_out(*playing)
                                         ? MontageEnding::completed
                                         : MontageEnding::interrupted;
        close(actor, ending, cause)(ending);
    }
}

bool Montages::has_run_out(const Playing& playing) const {
    const MontageDefinition& definition = machine_.definitions.montages[playing.montage];
    return (definition.sections.empty() || !definition.sections[index_of(playing.section)].next) &&
           playing.head.time_of(definition.end_of(playing.section)) <= machine_.now;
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

void Montages::enter(Actor& actor, Playing& playing, SectionId section, Time time, Cause cause) {
    const MontageDefinition& definition = machine_.definitions.montages[playing.montage];
    playing.section = index_of(section) < definition.sections.size() ? section : SectionId{0};
    playing.head.position = definition.start_of(playing.section);
    playing.head.time = time;
    playing.next_notify = static_cast<std::size_t>(
        std::ranges::lower_bound(definition.notifies, playing.head.position, {},
                                 &MontageNotify::at) -
        definition.notifies.begin());
    playing.next_sample = next_sample(definition, playing.head.position);
    if (!definition.sections.empty()) {
        machine_.emit(playing.origin.with(cause), EventKind::montage_section, actor.id,
                      playing.montage, index_of(playing.section));
    }
    actor.on_server([](ReplicatedState& state) { ++state.montage.sections_entered; });
    set_timer(actor, playing);
    mirror(actor, playing);
    playing.callbacks.on_progress();
}

Duration Montages::next_mark(const Playing& playing) const {
    const std::vector<MontageNotify>& notifies =
        machine_.definitions.montages[playing.montage].notifies;
    return std::min(playing.next_notify < notifies.size() ? notifies[playing.next_notify].at
                                                          : forever,
                    playing.next_sample);
}

// For the next mark of this section, or else for its end.
void Montages::set_timer(Actor& actor, Playing& playing) {
    const MontageDefinition& definition = machine_.definitions.montages[playing.montage];
    const Duration end = definition.end_of(playing.section);
    const Duration mark = next_mark(playing);
    const bool is_mark = mark < end || (mark == end && end == definition.length);
    const Duration next = is_mark ? mark : end;
    // A section takes some time, however short, so that a loop of them cannot hold its frame.
    const Time due =
        std::max(playing.head.time_of(next), playing.head.time + Duration{is_mark ? 0 : 1});
    playing.timer = machine_.animation.start(due, [this, &actor, next, due, is_mark] {
        playing_.at(actor.id).head.position = next;
        playing_.at(actor.id).head.time = due;
        on_timer(actor, is_mark);
    });
}

void Montages::on_timer(Actor& actor, bool is_mark) {
    Playing& playing = playing_.at(actor.id);
    const MontageDefinition& definition = machine_.definitions.montages[playing.montage];
    if (is_mark && playing.head.position == playing.next_sample) {
        const notification::SweepReached reached{playing.montage, playing.next_sample};
        playing.next_sample = next_sample(definition, reached.position + Duration{1});
        set_timer(actor, playing);
        machine_.bus.post(actor.id, reached, playing.origin.with(Cause::timer).without_key());
        return;
    }
    if (is_mark) {
        const TagId event = definition.notifies[playing.next_notify++].event;
        set_timer(actor, playing);
        machine_.send_event(actor.id, {event, actor.id},
                            playing.origin.with(Cause::timer).without_key());
        return;
    }
    const std::optional<SectionId> next = definition.sections.empty()
                                              ? std::nullopt
                                              : definition.sections[index_of(playing.section)].next;
    if (next) {
        enter(actor, playing, *next, playing.head.time, Cause::timer);
    } else {
        close(actor, MontageEnding::completed, Cause::timer)(MontageEnding::completed);
    }
}

// Brings the replicated state up to date. A position needs that in every frame.
void Montages::mirror(Actor& actor, Playing& playing) {
    actor.on_server([&](ReplicatedState& state) {
        const MontageDefinition& definition = machine_.definitions.montages[playing.montage];
        state.montage.section = playing.section;
        state.montage.rate = playing.head.rate;
        if (definition.replicates_position) {
            state.montage.position = std::min(playing.head.position_at(machine_.now),
                                              definition.end_of(playing.section));
            playing.position_timer = machine_.animation.start(
                machine_.now + Duration{1}, [this, &actor, &playing] { mirror(actor, playing); });
        }
    });
}

std::function<void(MontageEnding)> Montages::close(Actor& actor, MontageEnding ending,
                                                   Cause cause) {
    const auto entry = playing_.extract(actor.id);
    Playing& playing = entry.mapped();
    const bool completed = ending == MontageEnding::completed;
    actor.on_server([&](ReplicatedState& state) {
        state.montage.status =
            completed ? MontageState::Status::completed : MontageState::Status::interrupted;
    });
    actor.force_pawn_update();
    machine_.emit(playing.origin.with(cause),
                  completed ? EventKind::montage_completed : EventKind::montage_interrupted,
                  actor.id, playing.montage);
    return std::move(playing.callbacks.on_end);
}

} // namespace laglab::core
