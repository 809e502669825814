#pragma once

#include <chrono>
#include <mutex>
#include <vector>

namespace laglab::cli {

// A bar on standard error, for work that turns out to be long. It shows only on a terminal.
// Any thread may call it.
class Progress {
public:
    explicit Progress(std::size_t parts);

    ~Progress() { clear(); }

    // How much of that part is done, from 0 to 1.
    void set(std::size_t part, double share);
    // Call before printing anything else.
    void clear();

private:
    bool is_wanted_;
    std::mutex mutex_;
    std::vector<double> shares_;
    std::chrono::steady_clock::time_point next_drawing_;
    bool is_drawn_ = false;
};

} // namespace laglab::cli
