// mahimahi's packet delivery trace: a line for each millisecond at which 1,500 bytes may cross.
#pragma once

#include "sim/base/text/lines.hpp"

namespace laglab::sim {

struct DeliveryTrace {
    std::vector<Duration> times; // In order. The last is above 0, and is the period of the loop.

    // Each of these throws InputError.
    void add(std::string_view milliseconds, const Place& place);
    void check_period(const Place& last_place) const;
};

bool looks_like_delivery_trace(const Source& source, std::string_view text);

// Throws InputError.
DeliveryTrace read_delivery_trace(const Source& source, std::string_view text);

// Its milliseconds: "1 1 5 9".
std::string deliveries_text(const DeliveryTrace& trace, std::string_view separator = " ");
double mean_bits_per_second(const DeliveryTrace& trace);
// Between two lines. A trace of one line has only the gap that its loop makes.
Duration longest_gap(const DeliveryTrace& trace);

} // namespace laglab::sim
