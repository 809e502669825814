#pragma once

#include <chrono>
#include <ctime>
#include <mutex>
#include <utility>

namespace laglab::sim {

// Real time, without that in which the program was suspended, as by Ctrl-Z. Any thread may ask,
// and one must do so often.
class RunningTime {
public:
    using Seconds = std::chrono::duration<double>;

    Seconds elapsed() {
        const std::scoped_lock lock(mutex_);
        const auto now = std::chrono::steady_clock::now();
        const Seconds gap = now - std::exchange(last_, now);
        total_ += gap;
        // A long gap may be one slow run, which the processor's time tells.
        if (gap > long_gap || now - marked_ > long_gap) {
            const std::clock_t clock = std::clock();
            const Seconds busy(static_cast<double>(clock - std::exchange(clock_, clock)) /
                               CLOCKS_PER_SEC);
            marked_ = now;
            total_ -= gap > long_gap && gap > busy ? gap - busy : Seconds{0};
        }
        return total_;
    }

private:
    static constexpr std::chrono::milliseconds long_gap{500};

    std::mutex mutex_;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point marked_ = last_; // When `clock_` was read.
    std::clock_t clock_ = std::clock();
    Seconds total_{};
};

} // namespace laglab::sim
