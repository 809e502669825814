// The shorthands of `players` and `npcs`, written out in the tree so that no reader need know them.
#pragma once

#include "sim/base/yaml/read.hpp"

namespace laglab::sim {

inline constexpr std::size_t players_max = 256;
inline constexpr std::size_t npcs_max = 1024;

// The entries of `players` or `npcs`, which may be null. Throws InputError if there are too many.
std::span<const yaml::Entry> read_roster(const yaml::Node* node, std::size_t size_max);

// Gives each actor what its `class` has, and turns an entry with a `count` into that many. A step
// or an expectation that names such an entry is repeated for each. Throws InputError.
void expand_roster(yaml::Node& root);

} // namespace laglab::sim
