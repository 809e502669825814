#pragma once

#include <chrono>
#include <optional>

namespace laglab::sim::os {

// A limit on the processor time of one piece of work, on one thread. Time for which the thread is
// stopped, as by Ctrl-Z, or waits for its turn on a crowded machine, does not count.
class CpuTimeLimit {
public:
    explicit CpuTimeLimit(std::chrono::nanoseconds limit) : limit_(limit) {}

    void restart() { busy_since_.reset(); }
    // Cheap enough to call all the time. The count starts within a moment of the first call.
    [[nodiscard]] bool is_over_limit();

private:
    std::chrono::nanoseconds limit_;
    std::optional<std::chrono::nanoseconds> busy_since_;
    std::chrono::steady_clock::time_point next_reading_;
};

} // namespace laglab::sim::os
