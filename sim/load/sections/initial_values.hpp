#pragma once

#include "sim/load/sections/loader.hpp"

namespace laglab::sim {

// `attributes` and `attribute_curves`, for an actor that has its level and its sets.
// Throws InputError.
void read_initial_values(Loader& loader, const yaml::Record& record, ActorDefinition& actor);

} // namespace laglab::sim
