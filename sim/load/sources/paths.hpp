// Editing a document by a dotted path, as options do. Each function throws InputError at `place`.
#pragma once

#include "sim/base/text/words.hpp"
#include "sim/base/yaml/node.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// The place under which a mistake in an option is reported: the option's own text.
Place option_place(Scenario& scenario, std::string_view name, const std::string& value);

// Makes what is missing on the way.
void assign_path(yaml::Node& root, std::string_view path, yaml::Node value, const Place& place);
void assign_path(yaml::Node& root, const Words& path, yaml::Node value, const Place& place);

// The entries of those sections that have the key.
std::vector<yaml::Node*> actors_with(yaml::Node& root, const Words& sections, std::string_view key);

struct Setting {
    std::string_view path;
    yaml::Node value;
};

// Both take "path.to.key=value", where the value is YAML. The path points into the text.
Setting parse_setting(std::string_view text, const Place& place);
void assign_setting(yaml::Node& root, std::string_view text, const Place& place);

} // namespace laglab::sim
