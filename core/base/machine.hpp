#pragma once

#include "core/base/bus.hpp"
#include "core/base/timers.hpp"

#include <laglab/core/behaviours.hpp>
#include <laglab/core/protocol.hpp>

namespace laglab::core {

// What every part of a runtime shares: who it is, the time, and the ways out.
struct Machine {
    const Definitions& definitions;
    const Behaviours& behaviours;
    MachineId id;
    Outbox& outbox;
    EventSink& events;
    // By machine. The server knows it of all, and a client of itself.
    std::vector<bool> is_online = std::vector<bool>(definitions.machine_count(), true);
    Time now{};
    // On a client: how far its estimate of the server's clock trails its own.
    Duration server_time_lag{};
    TimerQueue animation{}; // Montages, which a frame advances before its timers.
    TimerQueue timers{};
    Bus bus{};
    std::uint32_t serials_issued = 0;
    int handler_depth = 0;
    bool skips_checks = false;

    [[nodiscard]] bool is_server() const { return id == MachineId::server; }

    [[nodiscard]] const Engine& engine() const { return definitions.rules; }
    [[nodiscard]] const Fixes& fixes() const { return definitions.rules.fixes; }
    [[nodiscard]] bool has(Fix fix) const { return fixes().has(fix); }

    Serial next_serial() { return Serial{++serials_issued}; }

    void emit(const Origin& origin, Event event) const {
        event.time = now;
        event.machine = id;
        event.cause = origin.cause;
        event.key = origin.key;
        event.activation = origin.activation;
        event.line = origin.line;
        events.on_event(event);
    }

    template <class Id>
    void emit(const Origin& origin, EventKind kind, ActorId actor, Id subject,
              float value = 0) const {
        emit(origin, {.kind = kind, .actor = actor, .subject = index_of(subject), .value = value});
    }

    template <class Id>
    void leave_to_server(const Origin& origin, Unpredicted what, ActorId actor, Id subject) const {
        emit(origin, {.kind = EventKind::not_predicted,
                      .actor = actor,
                      .subject = index_of(subject),
                      .reason = index_of(what)});
    }

    // Delivers an event on this machine, to whatever waits for it or reacts to it.
    void send_event(ActorId to, const GameplayEvent& event, const Origin& origin) const {
        emit(origin, EventKind::event_sent, to, event.tag, event.magnitude);
        bus.post(to, event, origin);
    }

    template <class Visit>
    void for_each_online_client(Visit visit) const {
        for (std::size_t client = 1; client < is_online.size(); ++client) {
            if (is_online[client]) {
                visit(static_cast<MachineId>(client));
            }
        }
    }
};

// The entry of one of the maps in Behaviours, or null.
template <class Map, class Key>
const auto* find_code(const Map& map, const Key& key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &found->second;
}

// A client's key means something to that client alone, so the others read no key.
inline PredictionKey key_seen_by(MachineId client, PredictionKey key) {
    return key.issuer == client || key.issuer == MachineId::server ? key : PredictionKey{};
}

} // namespace laglab::core
