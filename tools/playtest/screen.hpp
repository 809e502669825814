#pragma once

#include "sim/run/cluster.hpp"
#include "tools/playtest/setup.hpp"

namespace laglab::playtest {

// One machine's frames as the page gets them: events in the form of a trace, and its render
// snapshot.
class Screen {
public:
    // Keeps the scenario.
    Screen(const sim::Scenario& scenario, MachineId machine)
        : scenario_(&scenario), latest_{machine} {}

    void take(const sim::Cluster::Frame& frame);

    [[nodiscard]] Json latest_frame() const { return message_for(latest_.events); }
    // For a page that comes late: the fewest events that lead to the same picture.
    [[nodiscard]] Json recap() const;

private:
    // Events that share one describe the same thing, so only the last matters.
    using Topic = std::tuple<EventKind, ActorId, std::uint16_t>;

    [[nodiscard]] Json message_for(const std::vector<Event>& events) const;

    const sim::Scenario* scenario_;
    sim::Cluster::Frame latest_;
    std::map<Topic, std::pair<std::uint64_t, Event>> lasting_; // Each with its place in the order.
    std::uint64_t events_seen_ = 0;
};

} // namespace laglab::playtest
