// Values of the model as YAML. A node of the kind `nothing` stands for a key that is left out.
#pragma once

#include "sim/base/yaml/node.hpp"
#include "sim/model/scenario.hpp"

#include <concepts>
#include <variant>

namespace laglab::sim {

yaml::Node text_node(std::string_view text);
// Adds nothing for a value that is nothing.
void add_entry(yaml::Node& map, std::string_view key, yaml::Node value);
// Whether they have the same contents, wherever they were written.
bool are_alike(const yaml::Node& first, const yaml::Node& second);

// The table of the definitions that have that kind of id.
template <class Id>
const auto& definitions_of(const Definitions& all) {
    const auto pick = []<class Entry>(const Table<Id, Entry>* table) { return table; };
    const auto first = [&](const auto& self, const auto* table, const auto*... rest) {
        if constexpr (requires { pick(table); }) {
            return table;
        } else {
            return self(self, rest...);
        }
    };
    return *first(first, &all.tags, &all.curves, &all.attribute_sets, &all.attributes, &all.effects,
                  &all.montages, &all.abilities, &all.actors, &all.weapons, &all.projectiles);
}

yaml::Node node_of(Duration duration);
yaml::Node node_of(const Position& point);
yaml::Node node_of(const CurveDefinition& curve);
yaml::Node node_of(float number);
yaml::Node node_of(const std::string& text);
inline yaml::Node node_of(std::monostate /*none*/) {
    return {};
}
template <class Value>
yaml::Node node_of(const std::pair<Value, Value>& pair) {
    return {.kind = yaml::Node::Kind::list, .items = {node_of(pair.first), node_of(pair.second)}};
}

// An id is written as its name.
template <class Value>
yaml::Node write_plain(const Scenario& scenario, const Value& value) {
    if constexpr (std::same_as<Value, bool>) {
        return text_node(value ? "true" : "false");
    } else if constexpr (std::integral<Value>) {
        return text_node(std::to_string(value));
    } else if constexpr (std::floating_point<Value>) {
        return node_of(static_cast<float>(value));
    } else if constexpr (std::is_enum_v<Value>) {
        const auto& table = definitions_of<Value>(scenario.definitions);
        return index_of(value) < table.size() ? text_node(table[value].name) : yaml::Node{};
    } else if constexpr (requires { value.valueless_by_exception(); }) {
        return std::visit([&](const auto& held) { return write_plain(scenario, held); }, value);
    } else {
        return node_of(value);
    }
}

} // namespace laglab::sim
