#pragma once

#include <laglab/core/types.hpp>

#include <span>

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

    [[nodiscard]] Time newest_time() const { return newest_.time; }
    [[nodiscard]] Position position_at(Time time) const;
    // Of the places where it has been since that time.
    [[nodiscard]] Position nearest_to(Position point, Time since) const;

private:
    struct Sample {
        Time time;
        Position position;
    };

    [[nodiscard]] std::span<const Sample> older() const {
        return std::span(samples_).subspan(outdated_);
    }

    std::vector<Sample> samples_;
    std::size_t outdated_ = 0; // They are erased in bulk.
    Sample newest_;
};

} // namespace laglab::core
