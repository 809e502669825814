#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

namespace laglab::sim {

// A time limit on waiting for another process, for a loop that checks many times a second. A long
// gap between two checks means that this process was stopped, as by Ctrl-Z, so it does not count.
class Timeout {
public:
    using Clock = std::chrono::steady_clock;

    // No gap counts for more.
    static constexpr Clock::duration gap_max = std::chrono::milliseconds(250);

    explicit Timeout(Clock::duration limit, Clock::time_point now = Clock::now())
        : limit_(limit), last_check_(now) {}

    void renew(Clock::time_point now = Clock::now()) { *this = Timeout(limit_, now); }

    [[nodiscard]] bool has_run_out(Clock::time_point now = Clock::now()) {
        waited_ += std::min(now - std::exchange(last_check_, now), gap_max);
        return waited_ > limit_;
    }

    [[nodiscard]] Clock::duration left() const { return limit_ - waited_; }

    // After a call that may have blocked: all the time since the last check was spent waiting.
    void count_whole_gap(Clock::time_point now = Clock::now()) {
        waited_ += now - std::exchange(last_check_, now);
    }

private:
    Clock::duration limit_;
    Clock::duration waited_{};
    Clock::time_point last_check_;
};

} // namespace laglab::sim
