// When a run is over. Both drivers ask this, so both end at the same time.
#pragma once

#include <laglab/core/types.hpp>

#include <algorithm>

namespace laglab::sim {

inline constexpr Duration run_duration_max = std::chrono::hours(24);
inline constexpr Duration drain_max = std::chrono::seconds(10);

// Ask between two instants, when every frame up to `last` has run and the next is at `next`.
// A packet never arrives in the instant that sent it, so if every machine has been answered by
// then, nothing is on its way.
inline std::optional<Time> end_of_run(Duration duration, Time last, Time next, bool all_settled) {
    if (next <= duration) {
        return std::nullopt;
    }
    if (all_settled) {
        return std::max(duration, last);
    }
    return next > duration + drain_max ? std::optional(duration + drain_max) : std::nullopt;
}

} // namespace laglab::sim
