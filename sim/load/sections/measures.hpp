// Lengths, points and curves. Each function throws InputError.
#pragma once

#include "sim/load/sections/loader.hpp"

namespace laglab::sim {

// From 0, in centimetres, or with the unit cm or m.
float read_length(const yaml::Node& node);
float read_non_negative(const yaml::Node& node);
// [x, y] or [x, y, z].
Position read_point(const yaml::Node& node, float default_z = 0);
// A mapping from inputs to values. `read_input` reads its keys.
CurveDefinition read_curve(const yaml::Node& node, float (*read_input)(const yaml::Node&));
// A point that is inside the arena, and outside its boxes.
Position read_standing_place(const ArenaDefinition& arena, const yaml::Node& node);

} // namespace laglab::sim
