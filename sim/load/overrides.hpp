#pragma once

#include "sim/base/yaml/node.hpp"
#include "sim/load/load.hpp"

namespace laglab::sim {

// The options that change a scenario, but for the seed, each as a name and a value.
std::vector<std::pair<std::string, std::string>> changes_of(const Overrides& overrides);

// Adds the setting that asks for free clocks, so that a repeat command or a trace has it too.
void set_free_clocks(Overrides& overrides);

// Edits the tree before it is read, so that an option is checked just as a file is.
// A mistake in one is reported under the option's own text. Throws InputError.
void apply_overrides(Scenario& scenario, yaml::Node& root, const Overrides& overrides);

} // namespace laglab::sim
