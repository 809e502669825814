#include "sim/scenario/names.hpp"

#include "sim/text/words.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace laglab::sim {

bool is_tag_name(std::string_view name) {
    constexpr std::size_t bytes_max = 256;
    return name.size() <= bytes_max && name.find_first_of(" ,'\"") == std::string_view::npos &&
           printable(name) == name && std::ranges::count(split(name, '.'), std::string_view()) == 0;
}

std::string unknown_attribute(const Definitions& definitions, std::string_view name) {
    const std::string suffix = fmt::format(".{}", name);
    Words full_names;
    for (const AttributeDefinition& attribute : definitions.attributes) {
        if (attribute.name.ends_with(suffix)) {
            full_names.emplace_back(attribute.name);
        }
    }
    if (full_names.size() > 1) {
        return fmt::format("more than one set has {}; write {}", quote(name), join(full_names));
    }
    return unknown_in(definitions.attributes, "attribute", name);
}

} // namespace laglab::sim
