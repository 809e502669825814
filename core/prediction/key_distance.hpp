#pragma once

#include <laglab/core/types.hpp>

namespace laglab::core {

// How many keys were issued from `older` to `newer`, going round the wrap.
// Negative if `older` is in fact the newer one.
constexpr int key_distance(PredictionKey older, PredictionKey newer) {
    constexpr int cycle = PredictionKey::number_max;
    const int ahead = (newer.number - older.number + cycle) % cycle;
    return ahead <= cycle / 2 ? ahead : ahead - cycle;
}

} // namespace laglab::core
