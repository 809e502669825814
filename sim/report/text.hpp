// The result of one run, as text.
#pragma once

#include "sim/base/text/table.hpp"
#include "sim/checks/result.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// For a terminal. Unless the run passed, it ends with the command that repeats it.
std::string text_report(const Scenario& scenario, const Result& result,
                        const std::string& repeat_command, bool has_colour = false);

// The headings, then a row for each player and each ability that was used.
Cells figure_cells(const Scenario& scenario, const Figures& figures);

// What a script has printed, with where and when. It is not yet made safe for a terminal.
std::string printed_line(const Scenario& scenario, MachineId machine, Time time,
                         std::string_view text);

} // namespace laglab::sim
