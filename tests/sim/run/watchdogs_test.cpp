// No watchdog counts the time for which its own process was stopped.
#include "sim/base/os/cpu_time_limit.hpp"
#include "sim/base/os/timeout.hpp"
#include "tests/net/mailbox.hpp"

#include <gtest/gtest.h>

#include <thread>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

// How many looks, 50 ms apart, it takes to run out.
int looks_left(sim::Timeout timeout, sim::Timeout::Clock::time_point now) {
    int looks = 1;
    while (!timeout.has_run_out(now += 50ms)) {
        ++looks;
    }
    return looks;
}

TEST(Timeout, RunsOutAfterItsLimitAndCanBeRenewed) {
    const sim::Timeout::Clock::time_point start;
    sim::Timeout timeout(10s, start);
    EXPECT_EQ(looks_left(timeout, start), 201);
    EXPECT_FALSE(timeout.has_run_out(start + 200ms));
    EXPECT_EQ(looks_left(timeout, start + 200ms), 197);
    timeout.renew(start + 1h);
    EXPECT_EQ(looks_left(timeout, start + 1h), 201);
}

TEST(Timeout, CountsAStopOfAnyLengthAsAMoment) {
    const sim::Timeout::Clock::time_point start;
    sim::Timeout timeout(10s, start);
    EXPECT_FALSE(timeout.has_run_out(start + 21s));
    EXPECT_EQ(looks_left(timeout, start + 21s), 196);
}

TEST(Timeout, CountsACallThatBlockedInFull) {
    const sim::Timeout::Clock::time_point start;
    sim::Timeout timeout(10s, start);
    timeout.count_whole_gap(start + 9s);
    EXPECT_EQ(looks_left(timeout, start + 9s), 21);
}

TEST(CpuTimeLimit, CountsOnlyTheTimeForWhichItsThreadRuns) {
    sim::os::CpuTimeLimit watch(100ms);
    EXPECT_FALSE(watch.is_over_limit());
    std::this_thread::sleep_for(200ms);
    EXPECT_FALSE(watch.is_over_limit());
    EXPECT_TRUE(repeat_until([&] { return watch.is_over_limit(); }));

    watch.restart();
    std::this_thread::sleep_for(20ms); // So that it reads the time again.
    EXPECT_FALSE(watch.is_over_limit());
}

} // namespace
} // namespace laglab::test
