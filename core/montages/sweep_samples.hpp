// A sweep is tested at fixed places in its montage, so that frame rates cannot change what it hits.
#pragma once

#include <laglab/core/definitions.hpp>

#include <algorithm>
#include <cmath>

namespace laglab::core {

// The place of the sweep's first test at or after that one, or `forever`.
inline Duration next_sample(const Sweep& sweep, Duration from) {
    constexpr float degrees_apart_max = 5;
    constexpr Duration apart_max{20'000};
    const Duration span = std::max(sweep.closes - sweep.opens, Duration{0});
    const auto turns = static_cast<std::int64_t>(std::abs(sweep.arc) / degrees_apart_max) + 1;
    const Duration apart = std::clamp(span / turns, Duration{1}, apart_max);
    if (from <= sweep.opens || from > sweep.closes) {
        return from <= sweep.opens ? sweep.opens : forever;
    }
    const std::int64_t steps = (from - sweep.opens + apart - Duration{1}) / apart;
    return std::min(sweep.opens + (steps * apart), sweep.closes);
}

inline Duration next_sample(const MontageDefinition& montage, Duration from) {
    Duration next = forever;
    for (const Sweep& sweep : montage.sweeps) {
        next = std::min(next, next_sample(sweep, from));
    }
    return next;
}

} // namespace laglab::core
