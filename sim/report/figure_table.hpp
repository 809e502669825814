#pragma once

#include "sim/checks/figures.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// The headings, then a row for each player and each ability that was used.
std::vector<std::vector<std::string>> figure_cells(const Scenario& scenario,
                                                   const Figures& figures);
// The same in columns, for a terminal.
std::string figures_text(const Scenario& scenario, const Figures& figures);

} // namespace laglab::sim
