// Runs a scenario and writes its trace. The manual describes the format.
#pragma once

#include "sim/load/load.hpp"
#include "sim/run/runner.hpp"

#include <nlohmann/json_fwd.hpp>

#include <ostream>

namespace laglab::sim {

inline constexpr int trace_format_version = 1;

// An event as a trace holds it: by names, so that it can be read without the definitions.
nlohmann::ordered_json event_record(const Scenario& scenario, const Event& event);

// Events are written as they come, so a run that breaks off leaves a trace of how it got there.
// `overrides` are those that the scenario was loaded with.
Result run_and_record(const Scenario& scenario, const Overrides& overrides, RunOptions options,
                      std::ostream& trace);

} // namespace laglab::sim
