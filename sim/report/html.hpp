#pragma once

#include "sim/checks/result.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// One page that needs no other file and no network.
std::string html_report(const Scenario& scenario, const Result& result,
                        std::span<const Event> events);

} // namespace laglab::sim
