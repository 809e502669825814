// Finds the strings in a script without running it, so that names can be checked at load.
#pragma once

#include "sim/model/scenario.hpp"

#include <set>

namespace laglab::sim {

struct LuaLiteral {
    std::string text;
    std::size_t offset = 0;
    // The global function whose whole first argument it is, if that is certain.
    std::string callee{};
    bool may_be_option = false; // It is among the tags of an option, or is a key in brackets.
    // It is its call's only argument, and no branch, loop or wait comes before it.
    bool is_certain = false;
};

struct LuaLiterals {
    std::vector<LuaLiteral> literals;
    // Names that stand anywhere but in a call with a literal first argument.
    std::set<std::string> used_otherwise;
};

// For a script that compiles.
LuaLiterals scan_literals(std::string_view script);

// Null if there is none of that name.
const Script* find_library(const Scenario& scenario, std::string_view name);
std::string unknown_library(const Scenario& scenario, std::string_view name);

// Where a byte of the script stands in its file.
Place place_in(const Script& script, std::size_t offset);
// The start of the code on that line of the file.
Place place_of_line(const Script& script, std::uint32_t line);

} // namespace laglab::sim
