#pragma once

#include <laglab/core/types.hpp>

namespace laglab {

// Frame k is at floor(k x 1,000,000 / rate) microseconds after the phase.
struct FrameClock {
    std::int64_t rate = 60;
    Duration phase{}; // Less than a frame.

    [[nodiscard]] Duration frame_length() const { return Duration{1'000'000 / rate}; }
    [[nodiscard]] Time time_of(std::int64_t frame) const {
        return phase + Time{frame * 1'000'000 / rate};
    }
    // The frame in which something at that time is due.
    [[nodiscard]] std::int64_t frame_for(Time time) const {
        return (((time - phase).count() * rate) + 999'999) / 1'000'000;
    }
};

} // namespace laglab
