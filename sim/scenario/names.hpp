#pragma once

#include <laglab/core/definitions.hpp>

namespace laglab::sim {

// Parts joined by dots, with no blanks, commas or quotes.
bool is_tag_name(std::string_view name);

// Why `name` names no attribute: it is misspelt, or more than one set has it.
std::string unknown_attribute(const Definitions& definitions, std::string_view name);

} // namespace laglab::sim
