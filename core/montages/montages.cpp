#include "core/montages/montages.hpp"

#include "core/montages/sweep_samples.hpp"

namespace laglab::core {
namespace {

float usable_rate(float rate) {
    return std::isnan(rate) ? 1 : std::clamp(rate, play_rate_min, play_rate_max);
}

auto played_by(ActivationId activation) {
    return [activation](const Montages::Playing& playing) {
        return playing.callbacks && playing.origin.activation == activation;
    };
}

auto predicted_under(PredictionKey key) {
    return [key](const Montages::Playing& playing) { return key && playing.origin.key == key; };
}

} // namespace

template <class Self, class Test>
auto* Montages::latest(Self& self, ActorId actor, Test test) {
    auto entry = self.playing_.lower_bound({actor, 0});
    decltype(&entry->second) found = nullptr;
    for (; entry != self.playing_.end() && entry->first.first == actor; ++entry) {
        if (test(entry->second) && (found == nullptr || entry->second.order > found->order)) {
            found = &entry->second;
        }
    }
    return found;
}

template <class Write>
void Montages::replicate(Actor& actor, const Playing& playing, Write write) const {
    if (definition_of(playing).replication != MontageReplication::none) {
        actor.on_server([&](ReplicatedState& state) { write(state.montages.edit(playing.slot)); });
    }
}

void Montages::play(Actor& actor, MontageId montage, const MontageOptions& options,
                    const Origin& origin, Callbacks callbacks) {
    const std::size_t slot = machine_.definitions.slot_of(montage);
    const auto current = playing_.find({actor.id, slot});
    const auto tell_replaced =
        current != playing_.end()
            ? close(actor, current->second, MontageEnding::interrupted, Cause::local)
            : nullptr;
    Playing started{.montage = montage,
                    .slot = slot,
                    .cursor = NotifyCursor(machine_.definitions.montages[montage]),
                    .origin = origin,
                    .callbacks = std::move(callbacks),
                    .order = ++started_,
                    .stops_on_end = options.stops_on_end,
                    .head = {.rate = usable_rate(options.rate)}};
    Playing& playing = playing_.try_emplace({actor.id, slot}, std::move(started)).first->second;
    replicate(actor, playing, [&](MontageState& state) {
        state = {.serial = machine_.next_serial(),
                 .montage = montage,
                 .status = MontageState::Status::playing,
                 .previous = state.status,
                 .activation = origin.activation};
        actor.force_pawn_update();
    });
    machine_.emit(origin, EventKind::montage_started, actor.id, montage);
    enter(actor, playing, options.section.value_or(SectionId{0}), machine_.now, origin.cause);
    if (tell_replaced) {
        tell_replaced();
    }
}

const Montages::Playing* Montages::find(ActorId actor, ActivationId activation) const {
    return latest(*this, actor, played_by(activation));
}

bool Montages::can_steer(ActorId actor, ActivationId activation) const {
    const Playing* playing = find(actor, activation);
    return playing != nullptr && !playing->is_blending_out;
}

Montages::Playing* Montages::find_steerable(ActorId actor, ActivationId activation) {
    return can_steer(actor, activation) ? latest(*this, actor, played_by(activation)) : nullptr;
}

void Montages::jump(Actor& actor, ActivationId activation, SectionId section, Cause cause) {
    if (Playing* playing = find_steerable(actor.id, activation)) {
        enter(actor, *playing, section, machine_.now, cause);
    }
}

void Montages::set_next_section(Actor& actor, ActivationId activation,
                                std::optional<SectionId> next) {
    if (Playing* playing = find_steerable(actor.id, activation)) {
        playing->links[playing->section] = next;
        set_blend_timer(actor, *playing);
    }
}

void Montages::set_rate(Actor& actor, ActivationId activation, float rate) {
    if (Playing* playing = find_steerable(actor.id, activation)) {
        playing->head = {playing->head.position_at(machine_.now), machine_.now, usable_rate(rate)};
        on_progress(actor, *playing);
    }
}

bool Montages::sends(ActorId actor, ActivationId activation, TagId event) const {
    return latest(*this, actor, [&](const Playing& playing) {
               return played_by(activation)(playing) && definition_of(playing).sends(event);
           }) != nullptr;
}

void Montages::stop(Actor& actor, ActivationId activation, Cause cause, bool is_cancelled) {
    // To the engine a rejection is a plain end. What stops the montage then is its key.
    const bool stops_all = is_cancelled && cause != Cause::rejection;
    // The other machine's end comes before this frame's animation. It cuts off the notifies, but
    // nobody could tell a montage that stops in its last frame from one that completes.
    const bool is_remote = cause == Cause::replicated;
    while (Playing* playing = latest(*this, actor.id, played_by(activation))) {
        playing->callbacks.reset();
        const bool is_leaving =
            playing->is_blending_out || (is_remote && playing->blend_out_due <= machine_.now);
        if (!is_leaving && (playing->stops_on_end || stops_all)) {
            const bool completes = is_remote && has_run_out(*playing);
            close(actor, *playing,
                  completes ? MontageEnding::completed : MontageEnding::interrupted, cause)();
        }
    }
}

void Montages::undo(Actor& actor, PredictionKey key) {
    while (Playing* playing = latest(*this, actor.id, predicted_under(key))) {
        close(actor, *playing, MontageEnding::interrupted, Cause::rejection)();
    }
}

void Montages::forget_key(const Actor& actor, PredictionKey key) {
    while (Playing* playing = latest(*this, actor.id, predicted_under(key))) {
        playing->origin.key = {};
    }
}

const MontageDefinition& Montages::definition_of(const Playing& playing) const {
    return machine_.definitions.montages[playing.montage];
}

std::optional<SectionId> Montages::next_section(const Playing& playing) const {
    if (const auto link = playing.links.find(playing.section); link != playing.links.end()) {
        return link->second;
    }
    const std::vector<MontageSection>& sections = definition_of(playing).sections;
    return sections.empty() ? std::nullopt : sections[index_of(playing.section)].next;
}

bool Montages::has_run_out(const Playing& playing) const {
    return !next_section(playing) &&
           playing.head.time_of(definition_of(playing).end_of(playing.section)) <= machine_.now;
}

void Montages::enter(Actor& actor, Playing& playing, SectionId section, Time time, Cause cause) {
    const MontageDefinition& definition = definition_of(playing);
    playing.section = index_of(section) < definition.sections.size() ? section : SectionId{0};
    playing.head.position = definition.start_of(playing.section);
    playing.head.time = time;
    playing.cursor.seek(playing.head.position);
    playing.next_sample = next_sample(definition, playing.head.position);
    if (!definition.sections.empty()) {
        machine_.emit(playing.origin.with(cause), EventKind::montage_section, actor.id,
                      playing.montage, index_of(playing.section));
    }
    replicate(actor, playing, [](MontageState& state) { ++state.sections_entered; });
    on_progress(actor, playing);
}

void Montages::on_progress(Actor& actor, Playing& playing) {
    set_blend_timer(actor, playing);
    set_timer(actor, playing);
    mirror(actor, playing);
    if (playing.callbacks) {
        playing.callbacks->on_progress();
    }
}

Duration Montages::next_mark(const Playing& playing) {
    return std::min(playing.cursor.next().position, playing.next_sample);
}

// For the next mark of this section, or else for its end.
void Montages::set_timer(Actor& actor, Playing& playing) {
    const auto wait = [&](Duration position, Duration at_least, auto handler) {
        const Time due = std::max(playing.head.time_of(position), playing.head.time + at_least);
        playing.timer =
            machine_.animation.start(due, [this, &actor, &playing, position, due, handler] {
                playing.head.position = position;
                playing.head.time = due;
                (this->*handler)(actor, playing);
            });
    };
    const NotifyCursor::Mark notify = playing.cursor.next();
    const NotifyCursor::Mark sample{playing.next_sample, NotifyCursor::Kind::notify};
    if (sample.position <= notify.position && playing.cursor.is_within(sample, playing.section)) {
        wait(sample.position, {}, &Montages::on_sample);
    } else if (playing.cursor.is_within(notify, playing.section)) {
        wait(notify.position, {}, &Montages::on_notify);
    } else {
        // A section takes some time, however short, so that a loop of them cannot hold its frame.
        wait(definition_of(playing).end_of(playing.section), Duration{1},
             &Montages::on_section_end);
    }
}

void Montages::set_blend_timer(const Actor& actor, Playing& playing) {
    const MontageDefinition& definition = definition_of(playing);
    playing.blend_timer = {};
    playing.blend_out_due = forever;
    if (definition.blend_out <= Duration{0} || next_section(playing)) {
        return;
    }
    // Never at once, or a body that plays again at each blend-out could hold its frame.
    playing.blend_out_due =
        std::max(playing.head.time_of(definition.end_of(playing.section)) - definition.blend_out,
                 playing.head.time + Duration{1});
    playing.blend_timer = machine_.animation.start(playing.blend_out_due, [this, &actor, &playing] {
        playing.is_blending_out = true;
        machine_.emit(playing.origin.with(Cause::timer), EventKind::montage_blending_out, actor.id,
                      playing.montage);
        if (playing.callbacks) {
            // A copy, since the body may end or play another montage.
            const std::function<void()> tell = playing.callbacks->on_blend_out;
            tell();
        }
    });
}

void Montages::on_sample(Actor& actor, Playing& playing) {
    const notification::SweepReached reached{playing.montage, playing.next_sample};
    playing.next_sample = next_sample(definition_of(playing), reached.position + Duration{1});
    set_timer(actor, playing);
    machine_.bus.post(actor.id, reached, playing.origin.with(Cause::timer).without_key());
}

void Montages::on_notify(Actor& actor, Playing& playing) {
    const TagId event = playing.cursor.pass(playing.cursor.next());
    set_timer(actor, playing);
    send_notify(machine_, actor, event, playing.origin.with(Cause::timer).without_key());
}

void Montages::on_section_end(Actor& actor, Playing& playing) {
    if (const std::optional<SectionId> next = next_section(playing)) {
        enter(actor, playing, *next, playing.head.time, Cause::timer);
    } else {
        close(actor, playing, MontageEnding::completed, Cause::timer)();
    }
}

// Brings the replicated state up to date. A position needs that in every frame.
void Montages::mirror(Actor& actor, Playing& playing) {
    replicate(actor, playing, [&](MontageState& state) {
        const MontageDefinition& definition = definition_of(playing);
        state.section = playing.section;
        state.rate = playing.head.rate;
        if (definition.replication == MontageReplication::position) {
            state.position = std::min(playing.head.position_at(machine_.now),
                                      definition.end_of(playing.section));
            playing.position_timer = machine_.animation.start(
                machine_.now + Duration{1}, [this, &actor, &playing] { mirror(actor, playing); });
        }
    });
}

std::function<void()> Montages::close(Actor& actor, Playing& playing, MontageEnding ending,
                                      Cause cause) {
    const auto entry = playing_.extract({actor.id, playing.slot});
    Playing& closed = entry.mapped();
    const bool completed = ending == MontageEnding::completed;
    replicate(actor, closed, [&](MontageState& state) {
        state.status =
            completed ? MontageState::Status::completed : MontageState::Status::interrupted;
        actor.force_pawn_update();
    });
    const Origin origin = closed.origin.with(cause);
    machine_.emit(origin, completed ? EventKind::montage_completed : EventKind::montage_interrupted,
                  actor.id, closed.montage);
    return [this, &actor, ending, origin, ends = closed.cursor.pending_ends(),
            callbacks = std::move(closed.callbacks), was_blending_out = closed.is_blending_out] {
        for (const TagId event : ends) {
            send_notify(machine_, actor, event, origin.without_key());
        }
        if (callbacks) {
            callbacks->on_end(ending, was_blending_out);
        }
    };
}

} // namespace laglab::core
