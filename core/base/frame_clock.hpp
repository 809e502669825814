#pragma once

#include <laglab/core/types.hpp>

#include <optional>

namespace laglab {

// Frame k is at floor(k x 1,000,000 / rate) microseconds after the phase. A seed moves each frame
// off that grid by a hash of k, so no frame depends on the ones before it, and any can be skipped.
struct FrameClock {
    std::int64_t rate = 60;
    Duration phase{}; // Less than a frame.
    std::optional<std::uint64_t> seed{};

    // The seed picks its phase too.
    static FrameClock free_running(std::int64_t rate, std::uint64_t seed);

    [[nodiscard]] Duration frame_length() const { return Duration{1'000'000 / rate}; }
    // The most by which a frame is longer or shorter than on the grid.
    [[nodiscard]] Duration unevenness_max() const {
        return seed ? frame_length() / 10 : Duration{};
    }
    [[nodiscard]] Time time_of(std::int64_t frame) const {
        const Time on_grid = phase + Time{frame * 1'000'000 / rate};
        return seed ? on_grid + offset_of(frame) : on_grid;
    }
    // The frame in which something at that time is due.
    [[nodiscard]] std::int64_t frame_for(Time time) const {
        const std::int64_t on_grid = (((time - phase).count() * rate) + 999'999) / 1'000'000;
        return seed ? frame_near(on_grid, time) : on_grid;
    }

private:
    [[nodiscard]] Duration offset_of(std::int64_t frame) const;
    [[nodiscard]] std::int64_t frame_near(std::int64_t frame, Time time) const;
};

} // namespace laglab
