// What a seed decides before a run: the free clocks, and where a ping log or mahimahi trace starts.
#pragma once

#include "sim/model/scenario.hpp"

namespace laglab::sim {

// Whether it plays a recording, and the scenario does not say from where.
bool start_follows_seed(const net::DirectionSettings& way);

// Call before a run with that seed. Seed 1 starts a recording at its beginning, and seeds that
// follow each other spread evenly over it.
void apply_seed(Scenario& scenario, std::uint64_t seed);

} // namespace laglab::sim
