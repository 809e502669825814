// Turns event logs into what the checks and reports take: a scenario, and events with its ids.
#pragma once

#include "sim/model/scenario.hpp"
#include "sim/trace/logs/event_log.hpp"

namespace laglab::sim {

// The file's scenario, or else the one that a log holds. Whatever else the logs name is added to
// it, with default settings. Throws InputError.
Scenario scenario_for(const EventLogs& logs, const std::optional<std::string>& file,
                      const EncodingName& encoding);

// In order of time. It adds the files that they name to the scenario's sources. Throws InputError.
std::vector<Event> events_for(const EventLogs& logs, Scenario& scenario);

} // namespace laglab::sim
