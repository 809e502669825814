#pragma once

#include "sim/load/sections/loader.hpp"

namespace laglab::sim {

// A duration above 0, or "infinite".
Duration read_lifetime(const yaml::Node& node);
// The next modifier of that effect.
Modifier read_modifier(Loader& loader, const yaml::Node& node, EffectId effect);
Reaction read_reaction(Loader& loader, const yaml::Node& node, const EffectDefinition& effect);

} // namespace laglab::sim
