// The results of searches, for programs.
#pragma once

#include "sim/search/comparison.hpp"
#include "sim/search/repro.hpp"
#include "sim/search/sweep.hpp"

namespace laglab::sim {

// Of the CSV and of each JSON object.
inline constexpr int search_data_version = 1;

std::string sweep_csv(const ParameterSweep& sweep);
std::string sweep_json(const ParameterSweep& sweep);
std::string comparison_json(const Comparison& comparison);
// `files` are where the shrunk scenarios were written, if they were.
std::string exploration_json(const Explorer& explorer, const Exploration& exploration,
                             const Repros& repros, std::span<const std::string> files);

} // namespace laglab::sim
