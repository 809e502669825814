// Finds what compiles as Lua, and cannot be what its author meant.
#pragma once

#include "sim/model/scenario.hpp"

namespace laglab::sim {

struct LuaLint {
    Place place;
    std::string message;
    bool is_error = false; // It is certain, and a run might never reach it.
};

// In all its scripts, which must compile.
std::vector<LuaLint> find_lints(const Scenario& scenario);

} // namespace laglab::sim
