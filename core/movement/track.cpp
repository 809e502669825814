#include "core/movement/track.hpp"

#include "core/arena/vectors.hpp"

#include <laglab/core/arena.hpp>

#include <algorithm>

namespace laglab::core {
namespace {

// An actor that stands still leaves no samples, so a longer gap is a wait and then a step.
constexpr Duration step_duration_max{100'000};

} // namespace

void Track::add(Time time, Position position) {
    if (time > newest_.time) {
        older_.push_back(newest_);
    }
    newest_ = {time, position};
    const auto needed = std::ranges::upper_bound(older_, time - rewind_max, {}, &Sample::time);
    if (needed != older_.begin()) {
        older_.erase(older_.begin(), std::prev(needed));
    }
}

void Track::restart(Time time, Position position) {
    older_.clear();
    newest_ = {time, position};
}

Position Track::position_at(Time time) const {
    if (time >= newest_.time || older_.empty()) {
        return newest_.position;
    }
    const auto later = std::ranges::upper_bound(older_, time, {}, &Sample::time);
    if (later == older_.begin()) {
        return later->position;
    }
    const Sample& from = *std::prev(later);
    const Sample& to = later == older_.end() ? newest_ : *later;
    const Time start = std::max(from.time, to.time - step_duration_max);
    const double share = seconds_in(time - start) / seconds_in(to.time - start);
    return from.position + ((to.position - from.position) * std::max(share, 0.0));
}

Position Track::nearest_to(Position point, Time since) const {
    Position nearest = position_at(since);
    const auto consider = [&](const Sample& sample) {
        if (sample.time >= since && distance(sample.position, point) < distance(nearest, point)) {
            nearest = sample.position;
        }
    };
    std::ranges::for_each(older_, consider);
    consider(newest_);
    return nearest;
}

} // namespace laglab::core
