// A scenario file and everything that it includes, as one tree.
#pragma once

#include "sim/scenario/scenario.hpp"
#include "sim/yaml/read.hpp"

namespace laglab::sim {

inline constexpr std::uint64_t scenario_format_version = 1;

// Adds each file to the scenario's sources. Throws InputError.
yaml::Node read_document(Scenario& scenario, const std::string& path);

// Checks the format's version and the names of the sections.
yaml::Record as_document(const yaml::Node& root);

} // namespace laglab::sim
