// No watchdog counts the time for which its own process was stopped.
#include "sim/drivers/patience.hpp"
#include "sim/posix/busy_watch.hpp"
#include "tests/net/mailbox.hpp"

#include <gtest/gtest.h>

#include <thread>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

// How many looks, 50 ms apart, it takes to run out.
int looks_left(sim::Patience patience, sim::Patience::Clock::time_point now) {
    int looks = 1;
    while (!patience.has_run_out(now += 50ms)) {
        ++looks;
    }
    return looks;
}

TEST(Patience, RunsOutAfterItsLimitAndCanBeRenewed) {
    const sim::Patience::Clock::time_point start;
    sim::Patience patience(10s, start);
    EXPECT_EQ(looks_left(patience, start), 201);
    EXPECT_FALSE(patience.has_run_out(start + 200ms));
    EXPECT_EQ(looks_left(patience, start + 200ms), 197);
    patience.renew(start + 1h);
    EXPECT_EQ(looks_left(patience, start + 1h), 201);
}

TEST(Patience, CountsAStopOfAnyLengthAsAMoment) {
    const sim::Patience::Clock::time_point start;
    sim::Patience patience(10s, start);
    EXPECT_FALSE(patience.has_run_out(start + 21s));
    EXPECT_EQ(looks_left(patience, start + 21s), 196);
}

TEST(Patience, CountsACallThatBlockedInFull) {
    const sim::Patience::Clock::time_point start;
    sim::Patience patience(10s, start);
    patience.count_whole_gap(start + 9s);
    EXPECT_EQ(looks_left(patience, start + 9s), 21);
}

TEST(BusyWatch, CountsOnlyTheTimeForWhichItsThreadRuns) {
    sim::posix::BusyWatch watch(100ms);
    EXPECT_FALSE(watch.is_over_limit());
    std::this_thread::sleep_for(200ms);
    EXPECT_FALSE(watch.is_over_limit());
    EXPECT_TRUE(repeat_until([&] { return watch.is_over_limit(); }));

    watch.start_anew();
    std::this_thread::sleep_for(20ms); // So that it reads the time again.
    EXPECT_FALSE(watch.is_over_limit());
}

} // namespace
} // namespace laglab::test
