#pragma once

#include "sim/run/runner.hpp"

#include <algorithm>

namespace laglab::test {

// One run of a scenario, with its events.
class Watched : public EventSink {
public:
    Watched(const sim::Scenario& scenario, std::uint64_t seed)
        : result(sim::Runner(scenario).run(seed, {.watcher = this, .explains_failure = false})) {}

    [[nodiscard]] std::vector<Event> of(MachineId machine, EventKind kind) const {
        std::vector<Event> found;
        std::ranges::copy_if(events, std::back_inserter(found), [&](const Event& event) {
            return event.machine == machine && event.kind == kind;
        });
        return found;
    }

    [[nodiscard]] std::vector<float> values_of(MachineId machine, EventKind kind) const {
        std::vector<float> values;
        std::ranges::transform(of(machine, kind), std::back_inserter(values), &Event::value);
        return values;
    }

    [[nodiscard]] std::vector<Time> times_of(EventKind kind,
                                             MachineId machine = MachineId::server) const {
        std::vector<Time> times;
        std::ranges::transform(of(machine, kind), std::back_inserter(times), &Event::time);
        return times;
    }

    void on_event(const Event& event) override { events.push_back(event); }

    std::vector<Event> events;
    sim::Result result;
};

} // namespace laglab::test
