#pragma once

#include "sim/base/yaml/node.hpp"

namespace laglab::sim {

// The text of a kit that is built into the program, for a name such as "kit:shooter".
// Throws InputError.
std::string_view bundled_kit(const yaml::Node& name);

} // namespace laglab::sim
