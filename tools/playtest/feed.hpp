#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

namespace laglab::playtest {

// The lines on their way to one tab, between the thread that makes them and the one that sends.
class Feed {
public:
    // A tab that falls this far behind is cut off. It then comes back, and catches up.
    static constexpr std::size_t waiting_bytes_max = std::size_t{8} << 20U;

    void push(std::string_view line) {
        const std::scoped_lock lock(mutex_);
        is_closed_ = is_closed_ || waiting_.size() > waiting_bytes_max;
        if (!is_closed_) {
            (waiting_ += line) += '\n';
        }
        changed_.notify_one();
    }

    // What has been pushed is still sent.
    void close() {
        const std::scoped_lock lock(mutex_);
        is_closed_ = true;
        changed_.notify_one();
    }

    // Waits for lines. Nothing once there will be no more.
    std::optional<std::string> take() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return is_closed_ || !waiting_.empty(); });
        return waiting_.empty() ? std::nullopt : std::optional(std::exchange(waiting_, {}));
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::string waiting_;
    bool is_closed_ = false;
};

} // namespace laglab::playtest
