#include "sim/base/os/interrupts.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>
#include <tuple>

namespace laglab::test {
namespace {

[[noreturn]] void hang_up_after_deferring(void (*at_start)(int)) {
    std::ignore = std::signal(SIGHUP, at_start);
    sim::os::defer_interrupts();
    sim::os::stop_deferring_interrupts();
    std::ignore = std::raise(SIGHUP);
    std::_Exit(0);
}

TEST(InterruptsDeathTest, AHangUpEndsTheProcessOnceItIsNoLongerDeferred) {
    EXPECT_EXIT(hang_up_after_deferring(SIG_DFL), testing::KilledBySignal(SIGHUP), "");
}

TEST(InterruptsDeathTest, AHangUpStaysIgnoredUnderNohup) {
    EXPECT_EXIT(hang_up_after_deferring(SIG_IGN), testing::ExitedWithCode(0), "");
}

} // namespace
} // namespace laglab::test
