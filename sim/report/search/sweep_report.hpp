#pragma once

#include "sim/base/text/table.hpp"
#include "sim/search/sweep.hpp"

namespace laglab::sim {

// A row for each cell.
Cells sweep_cells(const ParameterSweep& sweep);
// "rtt: holds up to 184ms, fails from 185ms", for each cell beside a bisected axis. Then a
// line for each axis that made no difference.
std::vector<std::string> describe_edges(const ParameterSweep& sweep);
// "1,180 of 1,200 runs passed, at 100 seeds for each row; ..."
std::string describe_runs(const ParameterSweep& sweep);

// For a terminal. `program` is for the command that repeats the first failure.
std::string sweep_text(const ParameterSweep& sweep, const std::string& program);
// One HTML page: a chart for each measure, and the table.
std::string sweep_page(const ParameterSweep& sweep);

} // namespace laglab::sim
