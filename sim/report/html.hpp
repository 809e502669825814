#pragma once

#include "sim/checks/result.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// Keeps a run's events, for its report.
struct EventRecorder final : EventSink {
    std::vector<Event> events;
    void on_event(const Event& event) override { events.push_back(event); }
};

// One page that needs no other file and no network.
std::string html_report(const Scenario& scenario, const Result& result,
                        std::span<const Event> events);

} // namespace laglab::sim
