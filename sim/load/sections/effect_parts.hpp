#pragma once

#include "sim/load/records/table.hpp"

namespace laglab::sim {

extern const Shape modifier_shape;
Modifier read_modifier(Loader& loader, const yaml::Node& node);
yaml::Node write_modifier(const Scenario& scenario, const Modifier& modifier);
// These two are for what depends on the effect, once it is read.
void finish_modifiers(Loader& loader, const yaml::Record& record, EffectId id);
void check_reactions(const yaml::Record& record, const EffectDefinition& effect);

extern const Shape reaction_shape;
Reaction read_reaction(Loader& loader, const yaml::Node& node);
yaml::Node write_reaction(const Scenario& scenario, const Reaction& reaction);

} // namespace laglab::sim
