#pragma once

#include <laglab/core/types.hpp>

#include <algorithm>
#include <cmath>

namespace laglab::core {

// A montage's position as a function of time.
struct PlayHead {
    Duration position{};
    Time time{}; // When it was there.
    float rate = 1;

    [[nodiscard]] Duration position_at(Time now) const {
        return position + Duration{std::llround(static_cast<double>((now - time).count()) * rate)};
    }
    // Never before `time`.
    [[nodiscard]] Time time_of(Duration later) const {
        const double ahead = static_cast<double>(std::max(later - position, Duration{0}).count());
        return time + Duration{std::llround(ahead / rate)};
    }
};

} // namespace laglab::core
