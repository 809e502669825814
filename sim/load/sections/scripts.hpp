#pragma once

#include "sim/base/yaml/read.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// Adds the Lua under the key of that role, or in the file named under that key + "_file", if either
// is given. `purpose` says what it is for.
void load_script(Scenario& scenario, const yaml::Record& record, Script purpose);

// Writes the scripts of those roles into a mapping that has an entry for each id.
void add_scripts(yaml::Node& definitions, const Scenario& scenario, ScriptRole first,
                 ScriptRole last);

} // namespace laglab::sim
