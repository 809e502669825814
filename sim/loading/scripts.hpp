#pragma once

#include "sim/scenario/scenario.hpp"
#include "sim/yaml/node.hpp"

namespace laglab::sim {

// Lua that is written in the scenario itself, or in the file that the node names.
Script read_script(const yaml::Node& node);
Script read_script_file(Scenario& scenario, const yaml::Node& node);

} // namespace laglab::sim
