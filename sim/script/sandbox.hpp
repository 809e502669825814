#pragma once

#include "sim/script/state.hpp"

namespace laglab::sim {

// Builds what scripts may use, and pushes the metatable that gives an environment access to it.
void push_sandbox(LuaState& state);

// Every name that a script finds defined, sorted.
const std::vector<std::string>& sandbox_globals();

} // namespace laglab::sim
