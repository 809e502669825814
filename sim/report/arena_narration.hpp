#pragma once

#include "sim/model/scenario.hpp"

namespace laglab::sim {

// An event of the arena group, in plain words.
std::string narrate_arena(const Scenario& scenario, const Event& event);

} // namespace laglab::sim
