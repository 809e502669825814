// What a recording of a network comes to.
#pragma once

#include "sim/load/recorded/delivery_trace.hpp"
#include "sim/load/recorded/ping_log.hpp"

namespace laglab::sim {

struct RoundTripFigures {
    Duration min;
    Duration mean;
    Duration median;
    Duration max;
};

// Nothing if no ping was answered.
std::optional<RoundTripFigures> round_trip_figures(const PingLog& log);

double mean_bits_per_second(const DeliveryTrace& trace);
// Between two lines. A trace of one line has only the gap that its loop makes.
Duration longest_gap(const DeliveryTrace& trace);

} // namespace laglab::sim
