// What a scenario does to its links and connections as it runs.
#pragma once

#include "sim/base/text/input_error.hpp"

#include <laglab/net/link.hpp>
#include <laglab/net/packet_contents.hpp>

#include <algorithm>

namespace laglab::sim {

// A step that acts on one machine as a whole.
struct MachineStep {
    enum class Verb : std::uint8_t { join, reconnect, leave, vanish, freeze };

    Time at{};
    MachineId machine{};
    Verb verb{};
    Duration length{}; // Of a freeze.
    SourceLine line{};
};

// Does something to the packets, on one direction of one link, that carry a kind of message.
struct FaultRule {
    enum class Action : std::uint8_t { drop, delay, duplicate, hold };

    Action action{};
    MachineId from{};
    MachineId to{};
    net::MessageKinds kinds{};
    std::string kinds_name{}; // As it was written.
    std::optional<ActorId> actor{};
    std::optional<AbilityId> ability{};
    Time after{};          // Packets are counted from then on.
    std::uint64_t nth = 1; // The first to be hit.
    std::uint64_t times = 1;
    Duration by{};            // Of a delay.
    Time until = Time::max(); // Of a hold.
    Place place{};

    [[nodiscard]] bool is_about(const net::Label& label) const {
        return (kinds[index_of(label.kind)] || (kinds & label.batched).any()) &&
               (!actor || actor == label.actor) && (!ability || ability == label.ability);
    }
};

// In the order of FaultRule::Action.
inline constexpr auto fault_action_names =
    std::to_array<std::string_view>({"drop", "delay", "duplicate", "hold"});

struct NetworkPlan {
    std::vector<net::LinkChanges> links; // For each client.
    std::vector<MachineStep> steps;      // In order of time, and then of file.
    std::vector<FaultRule> faults;

    [[nodiscard]] const std::vector<net::LinkPhase>& changes(MachineId from, MachineId to) const {
        return from == MachineId::server ? links[index_of(to) - 1U].down
                                         : links[index_of(from) - 1U].up;
    }

    // What the client next does to its connection, from that time on.
    [[nodiscard]] std::optional<MachineStep::Verb> next_verb(MachineId client, Time from) const {
        const auto next = std::ranges::find_if(steps, [&](const MachineStep& step) {
            return step.machine == client && step.verb != MachineStep::Verb::freeze &&
                   step.at >= from;
        });
        return next == steps.end() ? std::nullopt : std::optional(next->verb);
    }

    // Then it has no connection at frame 0.
    [[nodiscard]] bool joins_late(MachineId client) const {
        return next_verb(client, {}) == MachineStep::Verb::join;
    }
};

} // namespace laglab::sim
