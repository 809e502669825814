#include "core/movement/track.hpp"

#include "core/arena/vectors.hpp"

#include <laglab/core/arena.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

namespace laglab::core {
namespace {

// An actor that stands still leaves no samples, so a longer gap is a wait and then a step.
constexpr Duration step_duration_max{100'000};

} // namespace

void Track::add(Time time, Position position) {
    if (time > newest_.time) {
        samples_.push_back(newest_);
    }
    newest_ = {time, position};
    while (older().size() > 1 && older()[1].time <= time - rewind_max) {
        ++outdated_;
    }
    if (outdated_ > older().size()) {
        samples_.erase(samples_.begin(),
                       samples_.begin() + static_cast<std::ptrdiff_t>(std::exchange(outdated_, 0)));
    }
}

void Track::restart(Time time, Position position) {
    samples_.clear();
    outdated_ = 0;
    newest_ = {time, position};
}

Position Track::position_at(Time time) const {
    const std::span<const Sample> samples = older();
    if (time >= newest_.time || samples.empty()) {
        return newest_.position;
    }
    // It is nearly always among the newest.
    const auto later =
        std::ranges::find_if(std::views::reverse(samples), [&](const Sample& sample) {
            return sample.time <= time;
        }).base();
    if (later == samples.begin()) {
        return later->position;
    }
    const Sample& from = *std::prev(later);
    const Sample& to = later == samples.end() ? newest_ : *later;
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
    std::ranges::for_each(older(), consider);
    consider(newest_);
    return nearest;
}

} // namespace laglab::core
