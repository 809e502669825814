// Views of a run's events, for a terminal.
#pragma once

#include "sim/model/scenario.hpp"

namespace laglab::sim {

// What happened on each machine, in order.
std::string timeline_text(const Scenario& scenario, std::span<const Event> events);
// The messages between each client and the server.
std::string ladder_text(const Scenario& scenario, std::span<const Event> events);
// What was predicted under one key, what the server answered, and what that undid.
std::string key_text(const Scenario& scenario, std::span<const Event> events, PredictionKey key);

// "3", or "p1:3" where there is more than one client. Throws InputError.
PredictionKey parse_key(const Scenario& scenario, const std::string& text);

} // namespace laglab::sim
