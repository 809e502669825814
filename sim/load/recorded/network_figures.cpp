#include "sim/load/recorded/network_figures.hpp"

#include "sim/base/text/units.hpp"

#include <laglab/net/link.hpp>

#include <algorithm>
#include <numeric>

namespace laglab::sim {

std::optional<RoundTripFigures> round_trip_figures(const PingLog& log) {
    std::vector<Duration> replies = log.replies();
    if (replies.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(replies);
    const Duration sum = std::accumulate(replies.begin(), replies.end(), Duration{0});
    const std::int64_t count = std::ssize(replies);
    return RoundTripFigures{replies.front(), (sum + Duration{count / 2}) / count,
                            (replies[(replies.size() - 1) / 2] + replies[replies.size() / 2]) / 2,
                            replies.back()};
}

double mean_bits_per_second(const DeliveryTrace& trace) {
    return static_cast<double>(trace.times.size() * net::delivery_bytes * 8) /
           to_seconds(trace.times.back());
}

Duration longest_gap(const DeliveryTrace& trace) {
    Duration longest = trace.times.size() == 1 ? trace.times.front() : Duration{0};
    for (std::size_t index = 1; index < trace.times.size(); ++index) {
        longest = std::max(longest, trace.times[index] - trace.times[index - 1]);
    }
    return longest;
}

} // namespace laglab::sim
