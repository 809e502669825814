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
        older_.extend() = newest_;
    }
    newest_ = {time, position};
    forget_before(time - rewind_max);
}

void Track::restart(Time time, Position position) {
    older_.clear();
    newest_ = {time, position};
}

void Track::forget_before(Time time) {
    while (older_.size() > 1 && older_[1].time <= time) {
        older_.pop_front();
    }
}

Position Track::position_at(Time time) const {
    if (time >= newest_.time || older_.empty()) {
        return newest_.position;
    }
    if (time < older_.front().time) {
        return older_.front().position;
    }
    std::size_t later = 1;
    while (later < older_.size() && older_[later].time <= time) {
        ++later;
    }
    const Sample& from = older_[later - 1];
    const Sample& to = later == older_.size() ? newest_ : older_[later];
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
    for (std::size_t index = 0; index < older_.size(); ++index) {
        consider(older_[index]);
    }
    consider(newest_);
    return nearest;
}

} // namespace laglab::core
