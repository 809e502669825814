#pragma once

#include "sim/load/records/shape.hpp"
#include "sim/load/sections/loader.hpp"

namespace laglab::sim {

extern const Shape initial_value_shape;

// `attributes` and `attribute_curves`, for an actor that has its level and its sets.
// Throws InputError.
void read_initial_values(Loader& loader, const yaml::Record& record, ActorDefinition& actor);

} // namespace laglab::sim
