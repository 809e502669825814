// Finds what compiles as Lua, and cannot be what its author meant.
#pragma once

#include "sim/scenario/scenario.hpp"

namespace laglab::sim {

struct LuaSlip {
    Place place;
    std::string message;
    bool is_error = false; // It is certain, and a run might never reach it.
};

// In all its scripts, which must compile.
std::vector<LuaSlip> find_slips(const Scenario& scenario);

} // namespace laglab::sim
