#pragma once

#include "sim/report/outcome.hpp"

namespace laglab::sim {

// JUnit XML, with a test case for each file.
std::string junit_report(std::span<const FileOutcome> outcomes);

} // namespace laglab::sim
