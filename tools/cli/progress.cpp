#include "tools/cli/progress.hpp"

#include "sim/base/os/terminal.hpp"
#include "tools/cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace laglab::cli {
namespace {

constexpr std::chrono::milliseconds first_drawing_after{500};
constexpr std::chrono::milliseconds drawing_interval{100};
constexpr std::size_t bar_width = 30;

} // namespace

Progress::Progress(std::size_t parts)
    : is_wanted_(sim::os::is_terminal(stderr)), shares_(parts),
      next_drawing_(std::chrono::steady_clock::now() + first_drawing_after) {}

void Progress::set(std::size_t part, double share) {
    if (!is_wanted_) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    shares_[part] = std::clamp(share, 0.0, 1.0);
    if (const auto now = std::chrono::steady_clock::now(); now >= next_drawing_) {
        next_drawing_ = now + drawing_interval;
        const double done = std::accumulate(shares_.begin(), shares_.end(), 0.0) /
                            static_cast<double>(shares_.size());
        // The cursor goes back to the start, so that a log line overwrites the bar.
        print_error_lines(fmt::format("[{:<{}}] {:3.0f}%\r",
                                      std::string(static_cast<std::size_t>(done * bar_width), '#'),
                                      bar_width, done * 100));
        is_drawn_ = true;
    }
}

void Progress::clear() {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(is_drawn_, false)) {
        print_error_lines("\x1b[K");
    }
}

} // namespace laglab::cli
