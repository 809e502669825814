#pragma once

#include "sim/run/cluster.hpp"
#include "tools/playtest/setup.hpp"

namespace laglab::playtest {

// Turns one machine's frames into messages for the page: its events, and its render snapshot.
class FrameEncoder {
public:
    // Keeps the scenario.
    FrameEncoder(const sim::Scenario& scenario, MachineId machine)
        : scenario_(&scenario), latest_{machine} {}

    void take(const sim::Cluster::Frame& frame);

    [[nodiscard]] Json latest_frame() const { return message_for(latest_.events); }
    // For a page that comes late: the fewest events that lead to the same picture.
    [[nodiscard]] Json catch_up_frame() const;

private:
    // Events that share one describe the same thing, so only the last matters.
    using Topic = std::tuple<EventKind, ActorId, std::uint16_t>;
    using Numbered = std::pair<std::uint64_t, Event>; // With its place in the order.

    [[nodiscard]] Json message_for(const std::vector<Event>& events) const;

    const sim::Scenario* scenario_;
    sim::Cluster::Frame latest_;
    std::map<Topic, Numbered> state_;
    std::uint64_t events_seen_ = 0;
};

} // namespace laglab::playtest
