// Turns the text of options into values. Each throws InputError for a bad one.
#pragma once

#include "sim/base/yaml/read.hpp"
#include "sim/load/sources/paths.hpp"
#include "sim/run/processes.hpp"
#include "tools/cli/options.hpp"
#include "tools/playtest/recording/stage.hpp"

namespace laglab::cli {

// Reads an option as a scenario's value would be read.
template <class Value, class Read>
Value read_option(std::string_view name, const std::optional<std::string>& text, Value fallback,
                  Read read) {
    sim::Scenario sources;
    return text ? read(sim::scalar_node(sim::option_place(sources, name, *text), *text)) : fallback;
}

// How the options reach the processes that a command starts.
sim::ProcessOptions process_options(const Options& options);
// From --clients, --for and --transport.
sim::Staging staging_of(const Options& options);

} // namespace laglab::cli
