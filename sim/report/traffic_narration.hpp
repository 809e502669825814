#pragma once

#include "sim/model/scenario.hpp"

namespace laglab::sim {

// An event of the traffic group, in plain words.
std::string narrate_traffic(const Scenario& scenario, const Event& event);

} // namespace laglab::sim
