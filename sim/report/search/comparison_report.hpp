#pragma once

#include "sim/search/comparison.hpp"

namespace laglab::sim {

// For a terminal.
std::string comparison_text(const Comparison& comparison);
// One HTML page: bars, the table, and each side's run on the first seed, which it plays again.
std::string comparison_page(const Comparison& comparison);

} // namespace laglab::sim
