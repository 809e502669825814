// Lengths, points and curves. Each function throws InputError.
#pragma once

#include "sim/load/sections/loader.hpp"

namespace laglab::sim {

// Centimetres, or with the unit cm or m.
float read_coordinate(const yaml::Node& node);
// The same, from 0.
float read_length(const yaml::Node& node);
float read_non_negative(const yaml::Node& node);
// [x, y] or [x, y, z].
Position read_point(const yaml::Node& node, float default_z = 0);
// A mapping from inputs to values. `read_input` reads its keys.
CurveDefinition read_curve(const yaml::Node& node, float (*read_input)(const yaml::Node&));
// A point that is inside the arena, and outside its boxes.
Position read_standing_place(const ArenaDefinition& arena, const yaml::Node& node);
// A duration above 0, or "infinite".
Duration read_lifetime(const yaml::Node& node);
// A duration, or "never".
Duration read_respawn_delay(const yaml::Node& node);

} // namespace laglab::sim
