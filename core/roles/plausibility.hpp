// Whether a client's numbers could come from a real game. Those that are not finite never can.
#pragma once

#include "core/arena/vectors.hpp"

#include <laglab/core/protocol.hpp>

#include <algorithm>

namespace laglab::core {

// Machines share frame 0, so only a fast clock puts a client's time ahead of the server's.
inline constexpr Duration clock_lead_max{1'000'000};

inline bool is_plausible(const ActivationSignal& signal, Time now) {
    return (!signal.shot || is_in_world(signal.shot->origin)) &&
           std::ranges::all_of(signal.targets, [&](const Target& target) {
               return (target.actor || target.position) &&
                      is_in_world(target.position.value_or(Position{})) &&
                      target.seen_at >= Time{0} && target.seen_at <= now + clock_lead_max;
           });
}

inline bool is_plausible(const Moves& moves, Time now) {
    constexpr double unit_max = 1.001;
    return length(moves.aim) <= unit_max && moves.strides.size() <= strides_max &&
           std::ranges::all_of(moves.strides, [&](const Stride& stride) {
               return length({stride.x, stride.y}) <= unit_max && stride.from >= Time{0} &&
                      stride.until >= stride.from && stride.until <= now + clock_lead_max;
           });
}

} // namespace laglab::core
