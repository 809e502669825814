#pragma once

#include "sim/checks/result.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// The verdict on one run, for a terminal. Unless it passed, it ends with the command that repeats
// it.
std::string text_report(const Scenario& scenario, const Result& result,
                        const std::string& repeat_command, bool has_colour = false);

// What a script has printed, with where and when. It is not yet made safe for a terminal.
std::string printed_line(const Scenario& scenario, MachineId machine, Time time,
                         std::string_view text);

} // namespace laglab::sim
