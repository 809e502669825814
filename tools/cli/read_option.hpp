#pragma once

#include "sim/base/yaml/read.hpp"
#include "sim/load/sources/paths.hpp"

namespace laglab::cli {

// Reads an option as a scenario's value would be read.
template <class Value, class Read>
Value read_option(std::string_view name, const std::optional<std::string>& text, Value fallback,
                  Read read) {
    sim::Scenario sources;
    return text ? read(sim::scalar_node(sim::option_place(sources, name, *text), *text)) : fallback;
}

} // namespace laglab::cli
