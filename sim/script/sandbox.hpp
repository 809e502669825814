#pragma once

#include "sim/script/state.hpp"

namespace laglab::sim {

// Builds what scripts may use, and pushes the metatable that gives an environment access to it.
void push_sandbox(LuaState& state);

// Every name that a script finds defined, sorted.
const std::vector<std::string>& sandbox_globals();

// A function of Lua's libraries is one instruction to the budget, however long it takes. This puts
// a check before each that could take very long. Call it once the libraries are open.
void guard_libraries(lua_State* thread);

} // namespace laglab::sim
