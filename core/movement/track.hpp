#pragma once

#include "core/base/prefetch.hpp"
#include "core/base/ring.hpp"

#include <laglab/core/types.hpp>

namespace laglab::core {

// Where an actor has lately been, by the server's time. A client shows other actors from one and
// the server rewinds them with one, so that both find the same place for the same time.
class Track {
public:
    explicit Track(Position start) : newest_{Time{0}, start} {}

    // The time must not go back.
    void add(Time time, Position position);
    // For a jump, which has no way between its ends.
    void restart(Time time, Position position);
    // Nobody is going to ask for an earlier time.
    void forget_before(Time time);

    void prefetch_oldest() const {
        if (older_.size() > 2) {
            prefetch(&older_[0]);
            prefetch(&older_[2]);
        }
        prefetch(&newest_);
    }

    [[nodiscard]] Time newest_time() const { return newest_.time; }
    [[nodiscard]] Position position_at(Time time) const;
    // Of the places where it has been since that time.
    [[nodiscard]] Position nearest_to(Position point, Time since) const;

private:
    struct Sample {
        Time time{};
        Position position{};
    };

    Ring<Sample> older_;
    Sample newest_;
};

} // namespace laglab::core
