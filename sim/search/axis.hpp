#pragma once

#include "sim/load/load.hpp"

namespace laglab::sim {

// Something that a sweep varies, and the values that it takes.
struct Axis {
    std::string key; // A path as for --set, or `net` or `fixes`.
    std::vector<std::string> values;

    void apply(const std::string& value, Overrides& overrides) const;
};

// "rtt=0ms,100ms" or "loss=0%..10%:2%". A range without a step has ten. Throws InputError.
Axis parse_axis(const std::string& text);
// One range. Without a step, it has the finest that makes sense for its unit. Throws InputError.
Axis parse_fine_axis(const std::string& text);

// Where a value lies on its axis: in seconds, if it is a duration. Nothing if it is not a number.
std::optional<double> position_of(std::string_view value);

} // namespace laglab::sim
