#pragma once

#include "sim/base/yaml/read.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// Adds the Lua under `key`, or in the file named under `key` + "_file", if either is given.
// `purpose` says what it is for.
void load_script(Scenario& scenario, const yaml::Record& record, const std::string& key,
                 Script purpose);

} // namespace laglab::sim
