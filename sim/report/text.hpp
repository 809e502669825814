#pragma once

#include "sim/checks/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace laglab::sim {

// "this machine fell behind: ...", for a run that had late packets.
std::string describe_lateness(const Traffic& traffic);

// The verdict on one run, for a terminal. A failed one ends with the command that repeats it.
std::string text_report(const Scenario& scenario, const Result& result,
                        const std::string& repeat_command);

} // namespace laglab::sim
