#pragma once

#include <laglab/core/types.hpp>

#include <algorithm>

namespace laglab::net {

// The smoothed round trip, and from it how long to wait before resending, after RFC 6298.
class RoundTrip {
public:
    // An answer may be late by one of the peer's frames.
    explicit RoundTrip(Duration peer_frame) : margin_min_(peer_frame + clock_slack) {}

    void add_sample(Duration sample) {
        if (smoothed_) {
            variation_ += (std::chrono::abs(*smoothed_ - sample) - variation_) / 4;
            *smoothed_ += (sample - *smoothed_) / 8;
        } else {
            smoothed_ = sample;
            variation_ = sample / 4;
        }
        backoff_ = 1;
    }

    // Doubles the wait until the next sample.
    void back_off() { backoff_ = std::min(backoff_ * 2, backoff_max); }

    [[nodiscard]] std::optional<Duration> smoothed() const { return smoothed_; }

    [[nodiscard]] Duration resend_after() const {
        return backoff_ * (smoothed_ ? *smoothed_ + std::max(4 * variation_, margin_min_)
                                     : wait_before_first_sample);
    }

private:
    static constexpr Duration wait_before_first_sample{500'000};
    static constexpr Duration clock_slack{2'000};
    static constexpr int backoff_max = 4;

    Duration margin_min_;
    std::optional<Duration> smoothed_;
    Duration variation_{};
    int backoff_ = 1;
};

} // namespace laglab::net
