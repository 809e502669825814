// Unreal's tables and lists, written out in the tree as a scenario would have them, so that no
// reader need know them and an EditableScenario needs no file. Each part keeps its place in its own
// file.
#pragma once

#include "sim/base/yaml/node.hpp"
#include "sim/load/sources/data_file.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// What including the file adds. `name` is where it is named.
yaml::Node sections_of(const DataFile& file, const yaml::Node& name, bool clamps);

// For each actor or class whose `attributes` is a table's path. Throws InputError.
void expand_attribute_tables(Scenario& scenario, yaml::Node& root);

} // namespace laglab::sim
