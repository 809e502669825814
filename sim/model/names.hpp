#pragma once

#include "sim/base/text/words.hpp"

#include <laglab/core/definitions.hpp>

#include <set>

namespace laglab::sim {

// In the order of Operation.
inline Words operation_names() {
    return {"add", "multiply", "divide", "compound", "add_final", "override"};
}

// Parts joined by dots, with no blanks, commas or quotes.
bool is_tag_name(std::string_view name);

// Why `name` names no attribute: it is misspelt, or more than one set has it.
std::string unknown_attribute(const Definitions& definitions, std::string_view name);

// The complaint about a tag that the scenario's lists do not have.
std::string unlisted_tag(const std::set<std::string, std::less<>>& known, std::string_view name);

} // namespace laglab::sim
