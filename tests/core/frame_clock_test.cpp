#include "core/base/frame_clock.hpp"

#include <gtest/gtest.h>

#include <set>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

TEST(FreeClock, FindsTheFrameOfAnyTimeAndStaysNearTheGrid) {
    for (const std::int64_t rate : {1, 30, 144, 1000}) {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            const FrameClock clock = FrameClock::free_running(rate, seed);
            const FrameClock grid{rate, clock.phase};
            ASSERT_GE(clock.time_of(0), 0us);
            ASSERT_EQ(clock.frame_for(0us), 0);
            for (const std::int64_t first : {std::int64_t{0}, rate * 24 * 3600}) {
                for (std::int64_t frame = first; frame < first + 400; ++frame) {
                    const Time time = clock.time_of(frame);
                    ASSERT_EQ(clock.frame_for(time), frame);
                    ASSERT_EQ(clock.frame_for(time + 1us), frame + 1);
                    ASSERT_LT(std::chrono::abs(time - grid.time_of(frame)), grid.frame_length());
                }
            }
        }
    }
}

TEST(FreeClock, FramesVaryByTwoToTenPercent) {
    std::set<Duration> extremes;
    for (std::uint64_t seed = 1; seed <= 50; ++seed) {
        const FrameClock clock = FrameClock::free_running(50, seed);
        Duration extreme{};
        for (std::int64_t frame = 0; frame < 1000; ++frame) {
            const Duration length = clock.time_of(frame + 1) - clock.time_of(frame);
            extreme = std::max(extreme, std::chrono::abs(length - 20ms));
        }
        EXPECT_LE(extreme, clock.unevenness_max());
        extremes.insert(extreme);
    }
    EXPECT_GT(*extremes.begin(), 380us);
    EXPECT_LT(*extremes.begin(), 700us);
    EXPECT_GT(*extremes.rbegin(), 1600us);
    EXPECT_LE(*extremes.rbegin(), 2000us);
}

TEST(FreeClock, OneLongRunMeetsEveryPhase) {
    const FrameClock clock = FrameClock::free_running(50, 1);
    std::set<std::int64_t> tenths;
    for (std::int64_t frame = 0; frame < 6000; ++frame) {
        tenths.insert(clock.time_of(frame) % 20ms / 2ms);
    }
    EXPECT_EQ(tenths.size(), 10);
}

} // namespace
} // namespace laglab::test
