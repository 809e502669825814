// The files that links name, written out in the tree so that no reader need know them.
#pragma once

#include "sim/base/yaml/node.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// Whether a link's one word is a file, and not a profile or a misspelling of one.
bool names_link_file(const FileCache& file_cache, const std::string& word, const Place& place);

// For `network`, the scenario's and each player's, and for each `link` step. The scenario gets a
// note of what each file was read as, and in which directions. Throws InputError.
void expand_link_files(Scenario& scenario, yaml::Node& root);

} // namespace laglab::sim
