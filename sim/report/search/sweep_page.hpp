#pragma once

#include "sim/search/sweep.hpp"

namespace laglab::sim {

// One HTML page: a chart for each measure, and the table.
std::string sweep_page(const ParameterSweep& sweep);

} // namespace laglab::sim
