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

// Calls `visit` with the index and the value of each field that was edited since the last call.
template <class Visit>
void take_changes(const Definitions& definitions, const Actor& actor, Visit visit) {
    const ReplicatedState& state = actor.state();
    const auto edited = [&](const auto& list, auto as_field) {
        for (const std::size_t index : list.unpublished) {
            visit(index, as_field(list[index], index));
        }
        list.unpublished.clear();
    };
    const auto all = [&](const auto& list) {
        for (std::size_t index = 0; index < list.size(); ++index) {
            visit(index, list[index]);
        }
    };
    edited(state.attributes, [](AttributeState attribute, std::size_t) { return attribute; });
    edited(state.effects, [](const ActiveEffect& held, std::size_t) {
        EffectState effect = held.state;
        effect.is_inhibited = held.is_inhibited;
        return effect;
    });
    edited(state.tags, [&](TagState tag, std::size_t index) {
        tag.granted = checked_tag_count(definitions, actor, static_cast<TagId>(index),
                                        actor.view.granted_tags[index]);
        return tag;
    });
    visit(0, state.montage);
    edited(state.grants, [](Grant grant, std::size_t) { return GrantState{grant.holds()}; });
    visit(0, state.pose);
    visit(0, state.avatar);
    all(state.projectiles);
    all(state.keys.ring);
    all(std::span(&state.keys.watermark, state.keys.watermark.key ? 1 : 0));
    all(std::span(&state.keys.timers, state.keys.timers.judged > 0 ? 1 : 0));
}

template <class State>
State& field_in(Snapshot& snapshot, std::size_t index) {
    auto& list = std::get<std::vector<State>>(snapshot);
    if (index >= list.size()) {
        list.resize(index + 1);
    }
    return list[index];
}

// Updates keep their own beat, whenever the change was made.
Time next_update(Time now, std::int64_t rate) {
    const FrameClock beat{rate};
    return rate == 0 ? now : beat.time_of(beat.frame_for(now));
}

} // namespace

Publisher::Publisher(const Machine& machine, Actors& actors) : machine_(machine), actors_(actors) {
    for (const Actor& actor : actors_) {
        Snapshot& snapshot = published_.emplace_back();
        std::get<std::vector<TagState>>(snapshot).resize(actor.state().tags.size());
        std::get<std::vector<GrantState>>(snapshot).resize(actor.state().grants.size());
        take_changes(machine_.definitions, actor,
                     [&]<class State>(std::size_t index, const State& state) {
                         field_in<State>(snapshot, index) = state;
                     });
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
    take_changes(machine_.definitions, actor,
                 [&]<class State>(std::size_t index, const State& after) {
                     if (auto& before = field_in<State>(published_[index_of(actor.id)], index);
                         before != after) {
                         send_change(actor, index, before, after);
                         before = after;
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
