#include "sim/base/os/cpu_time_limit.hpp"

#include <ctime>

namespace laglab::sim::os {
namespace {

// Reading a thread's time takes a system call, and reading the wall clock does not.
constexpr std::chrono::milliseconds reading_interval{10};

std::chrono::nanoseconds thread_time() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace

bool CpuTimeLimit::is_over_limit() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_reading_) {
        return false;
    }
    next_reading_ = now + reading_interval;
    const std::chrono::nanoseconds used = thread_time();
    busy_since_ = busy_since_.value_or(used);
    return used - *busy_since_ > limit_;
}

} // namespace laglab::sim::os
