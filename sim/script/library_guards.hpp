#pragma once

#include <lua.hpp>

namespace laglab::sim {

// A function of Lua's libraries is one instruction to the budget, however long it takes. This puts
// a check before each that could take very long. Call it once the libraries are open.
void guard_libraries(lua_State* thread);

} // namespace laglab::sim
