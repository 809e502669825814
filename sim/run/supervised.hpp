#pragma once

#include "sim/run/real_time.hpp"

namespace laglab::sim {

// The body of a process that a runner started. It calls `run` with the runner's files and an
// observer that streams to the runner, and passes on any error for the runner to report. False if
// there was one.
bool run_supervised(const std::function<void(FileCache, NodeObserver&)>& run);

} // namespace laglab::sim
