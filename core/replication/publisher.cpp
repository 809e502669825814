#include "core/replication/publisher.hpp"

#include "core/base/frame_clock.hpp"

namespace laglab::core {
namespace {

template <class State>
void send_field(const Machine& machine, MachineId client, const Actor& actor, std::size_t index,
                const std::optional<State>& state) {
    if (state) {
        machine.outbox.send_state(client, {actor.id, static_cast<std::uint16_t>(index), *state});
    }
}

template <class State>
void send_changes(const Machine& machine, const Actor& actor, std::vector<State>& before,
                  const std::vector<State>& after) {
    before.resize(after.size());
    for (std::size_t index = 0; index < after.size(); ++index) {
        if (before[index] == after[index]) {
            continue;
        }
        machine.for_each_online_client([&](MachineId client) {
            const Audience audience{machine.definitions, actor.definition, client};
            const std::optional<State> seen = audience.sees(index, after[index]);
            if (seen != audience.sees(index, before[index])) {
                send_field(machine, client, actor, index, seen);
            }
        });
        before[index] = after[index];
    }
}

// Updates keep their own beat, whenever the change was made.
Time next_update(Time now, std::int64_t rate) {
    const FrameClock beat{rate};
    return rate == 0 ? now : beat.time_of(beat.frame_for(now));
}

} // namespace

Publisher::Publisher(const Machine& machine, Actors& actors) : machine_(machine), actors_(actors) {
    for (const Actor& actor : actors_) {
        take_snapshot(actor, published_.emplace_back());
    }
}

void Publisher::publish() {
    for (Actor& actor : actors_) {
        if (!actor.has_unpublished_changes) {
            continue;
        }
        const auto waiting = waiting_.find(actor.id);
        const Time due = waiting != waiting_.end()
                             ? waiting->second
                             : next_update(machine_.now, actor.definition.update_rate);
        // A key and its results on any actor must go out together.
        if (due <= machine_.now || (actor.answers_a_key && machine_.has(Fix::atomic_reconcile))) {
            waiting_.erase(actor.id);
            publish(actor);
        } else {
            waiting_.emplace(actor.id, due);
        }
    }
}

void Publisher::publish(Actor& actor) {
    actor.has_unpublished_changes = false;
    actor.answers_a_key = false;
    take_snapshot(actor, next_);
    std::apply(
        [&](auto&... before) {
            (send_changes(machine_, actor, before,
                          std::get<std::remove_reference_t<decltype(before)>>(next_)),
             ...);
        },
        published_[index_of(actor.id)]);

    for (const CueMulticast& multicast : actor.multicasts) {
        machine_.for_each_online_client([&](MachineId client) {
            // A client that receives the effect sees it begin for itself.
            if (multicast.kind == CueMulticast::Kind::executed ||
                !actor.definition.replicates_effects_to(client)) {
                CueMulticast message = multicast;
                message.key = key_seen_by(client, message.key);
                machine_.outbox.send(client, message);
            }
        });
    }
    actor.multicasts.clear();
}

void Publisher::catch_up(MachineId client) const {
    for (const Actor& actor : actors_) {
        const Audience audience{machine_.definitions, actor.definition, client};
        const auto send_all = [&](const auto& states) {
            for (std::size_t index = 0; index < states.size(); ++index) {
                send_field(machine_, client, actor, index, audience.sees(index, states[index]));
            }
        };
        std::apply([&](const auto&... lists) { (send_all(lists), ...); },
                   published_[index_of(actor.id)]);
    }
}

void Publisher::forget_keys(ActorId actor) {
    Snapshot& published = published_[index_of(actor)];
    std::ranges::fill(std::get<std::vector<CaughtUpKey>>(published), CaughtUpKey{});
    std::get<std::vector<KeyWatermark>>(published).clear();
    std::get<std::vector<TimerProgress>>(published).clear();
}

std::optional<Time> Publisher::next_due() const {
    std::optional<Time> earliest;
    for (const auto& [actor, due] : waiting_) {
        earliest = std::min(earliest.value_or(due), due);
    }
    return earliest;
}

} // namespace laglab::core
