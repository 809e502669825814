#pragma once

#include "sim/checks/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace laglab::sim {

// The verdict on one run, for a terminal. A failed one ends with the command that repeats it.
std::string text_report(const Scenario& scenario, const Result& result,
                        const std::string& repeat_command);

} // namespace laglab::sim
