#pragma once

#include "sim/lua/state.hpp"

namespace laglab::sim {

// Builds what scripts may use, and pushes the metatable that gives an environment access to it.
void push_sandbox(LuaState& state);

} // namespace laglab::sim
