// Where two runs first differ. Each answer is text for a terminal, or nothing if they agree.
#pragma once

#include "sim/run/runner.hpp"
#include "sim/trace/trace.hpp"

namespace laglab::sim {

// With `ignores_traffic`, only what the game did is compared.
std::optional<std::string> first_difference(const Trace& first, const Trace& second,
                                            bool ignores_traffic);

// Runs the trace's scenario again, with its fates and its deliveries.
std::optional<std::string> first_difference_in_replay(const Trace& trace, const Scenario& scenario);
// They keep the trace.
VirtualOptions replay_options(const Trace& trace);

} // namespace laglab::sim
