#pragma once

#include "sim/base/text/words.hpp"

#include <laglab/core/definitions.hpp>

#include <map>
#include <set>

namespace laglab::sim {

// In the order of Operation.
inline Words operation_names() {
    return {"add", "multiply", "divide", "compound", "add_final", "override"};
}

// Unreal allows a space inside a tag. With no list to check it by, it is likelier a missing comma.
enum class TagSpaces : std::uint8_t { refused, allowed };

// Parts joined by dots, with no commas or quotes.
bool is_tag_name(std::string_view name, TagSpaces spaces = TagSpaces::refused);

// To Unreal, Status.Slow and status.Stun have one parent. `spellings` is by lower case, and gets
// the tag and its parents.
std::string first_spelling(std::map<std::string, std::string>& spellings, std::string tag);

// Why `name` names no attribute: it is misspelt, or more than one set has it.
std::string unknown_attribute(const Definitions& definitions, std::string_view name);

// The message about a tag that the scenario's lists do not have.
std::string unlisted_tag(const std::set<std::string, std::less<>>& known, std::string_view name);

} // namespace laglab::sim
