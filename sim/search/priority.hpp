// The order in which to try the faults of a run that has too many for the time.
#pragma once

#include "sim/search/schedules.hpp"

namespace laglab::sim {

// The positions of the choices. The kinds of traffic take turns, those of abilities and the rare
// ones first, so that one use of an ability is not lost among a thousand of another. Within a kind,
// each packet is dropped before any is delayed, and turns jump about the whole run. Packets that
// carry only movement come last.
std::vector<std::uint64_t> by_priority(const Scenario& scenario,
                                       std::span<const SentPacket> packets,
                                       std::span<const Schedules::Choice> choices);

} // namespace laglab::sim
