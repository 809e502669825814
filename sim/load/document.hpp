// A scenario file and everything that it includes, as one tree.
#pragma once

#include "sim/base/yaml/read.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

inline constexpr std::uint64_t scenario_format_version = 1;

// Adds each file to the scenario's sources. Throws InputError.
yaml::Node read_document(Scenario& scenario, const std::string& path);

// If the tree has `definitions_from`, puts that file's definitions in place of its own, and of that
// key. Throws InputError.
void take_definitions(Scenario& scenario, yaml::Node& root);

// Checks the format's version and the names of the sections.
yaml::Record as_document(const yaml::Node& root);

} // namespace laglab::sim
