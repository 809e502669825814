#pragma once

#include "sim/report/outcome.hpp"

#include <span>

namespace laglab::sim {

inline constexpr int json_report_version = 1;

std::string json_report(std::span<const FileOutcome> outcomes);

} // namespace laglab::sim
