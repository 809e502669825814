#include "core/replication/publisher.hpp"

#include "core/base/frame_clock.hpp"

namespace laglab::core {
namespace {

template <class State>
void send_field(const Machine& machine, std::span<const MachineId> clients, const Actor& actor,
                std::size_t index, const std::optional<State>& state) {
    if (state) {
        machine.outbox.send_state(clients, {actor.id, static_cast<std::uint16_t>(index), *state});
    }
}

// Calls `visit` with each list of the snapshot, and the list of the same type in `fields`.
template <class Visit>
void for_each_list(Snapshot& snapshot, const FieldLists<ViewedStates>& fields, Visit visit) {
    std::apply(
        [&]<class... States>(KeptStates<States>&... lists) {
            (visit(lists, std::get<ViewedStates<States>>(fields)), ...);
        },
        snapshot);
}

// Updates keep their own beat, whenever the change was made.
Time next_update(Time now, std::int64_t rate) {
    const FrameClock beat{rate};
    return rate == 0 ? now : beat.time_of(beat.frame_for(now));
}

} // namespace

Publisher::Publisher(const Machine& machine, Actors& actors) : machine_(machine), actors_(actors) {
    for (const Actor& actor : actors_) {
        for_each_list(published_.emplace_back(), view_.of(machine_.definitions, actor),
                      [](auto& kept, auto states) { kept.assign(states.begin(), states.end()); });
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
        if (due <= machine_.now || (actor.answers_a_key && acknowledgement_.is_atomic())) {
            waiting_.erase(actor.id);
            publish(actor);
        } else {
            waiting_.emplace(actor.id, due);
        }
    }
}

template <class State>
void Publisher::send_change(const Actor& actor, std::size_t index, const State& before,
                            const State& after) {
    const auto send_to = [&](std::span<const MachineId> clients) {
        const Audience audience{machine_.definitions, actor.definition, clients.front()};
        const std::optional<State> seen = audience.sees(index, after);
        if (seen != audience.sees(index, before)) {
            send_field(machine_, clients, actor, index, seen);
        }
    };
    outsiders_.clear();
    machine_.for_each_online_client([&](MachineId client) {
        if (client == actor.definition.owner || client == insider_of(before) ||
            client == insider_of(after)) {
            send_to({&client, 1});
        } else {
            outsiders_.push_back(client);
        }
    });
    if (!outsiders_.empty()) {
        send_to(outsiders_);
    }
}

void Publisher::publish(Actor& actor) {
    actor.has_unpublished_changes = false;
    actor.answers_a_key = false;
    for_each_list(published_[index_of(actor.id)], view_.of(machine_.definitions, actor),
                  [&](auto& before, auto after) {
                      before.resize(after.size());
                      for (std::size_t index = 0; index < after.size(); ++index) {
                          if (before[index] != after[index]) {
                              send_change(actor, index, before[index], after[index]);
                              before[index] = after[index];
                          }
                      }
                  });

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
                send_field(machine_, {&client, 1}, actor, index,
                           audience.sees(index, states[index]));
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
