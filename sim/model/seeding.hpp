// Where in a ping log or a mahimahi trace a seed starts.
#pragma once

#include "sim/model/scenario.hpp"

namespace laglab::sim {

// Whether it plays a recording, and the scenario does not say from where.
bool start_follows_seed(const net::DirectionSettings& way);

// Call before a run with that seed. Seed 1 starts at the beginning, and seeds that follow each
// other spread evenly over the recording.
void start_recordings(Scenario& scenario, std::uint64_t seed);

} // namespace laglab::sim
