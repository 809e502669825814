#pragma once

#include "sim/scenario/scenario.hpp"
#include "sim/yaml/node.hpp"

namespace laglab::sim {

// What the command line changes of a scenario, as the user typed it.
struct Overrides {
    std::optional<std::string> seed{};
    std::optional<std::string> net{};
    std::optional<std::string> fixes{};
    std::vector<std::string> settings{}; // Each is "path.to.key=value".
};

// Reads a scenario or a kit, with its includes and scripts. Throws InputError.
Scenario load_scenario(const std::string& path, const Overrides& overrides = {}, Shelf shelf = {});

// The two halves of that. The scenario keeps the tree's sources.
yaml::Node read_whole_document(Scenario& scenario, const std::string& path,
                               const Overrides& overrides);
void fill_scenario(Scenario& scenario, const yaml::Node& root);

// Whether the file has players, its own or included. Throws InputError if that cannot be told.
bool has_players(const std::string& path);

} // namespace laglab::sim
