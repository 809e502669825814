#include "sim/loading/overrides.hpp"

#include "sim/loading/files.hpp"
#include "sim/loading/profiles.hpp"
#include "sim/yaml/read.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace laglab::sim {
namespace {

using yaml::Node;

Node scalar(const Place& place, std::string_view text) {
    return {.kind = Node::Kind::scalar, .place = place, .text = std::string(text)};
}

// Turns a value that is short for a mapping into that mapping, so that one key can be changed.
void expand_shorthand(Node& node, const Words& parents) {
    if (!node.is(Node::Kind::scalar) || parents.empty()) {
        return;
    }
    const bool is_attribute = parents.size() == 3 && parents.front() == "attributes";
    if (is_attribute || parents.back() == "network") {
        Node map{.kind = Node::Kind::map, .place = node.place};
        map.entries.push_back({scalar(node.place, is_attribute ? "default" : "profile"), node});
        node = std::move(map);
    }
}

// The node under one more step of a path, which is made if it is missing.
Node& descend(Node& node, std::string_view step, const Place& place) {
    if (node.is(Node::Kind::list)) {
        if (node.items.empty()) {
            throw InputError(place, fmt::format("an empty list has no item {}", quote(step)));
        }
        return node.items[yaml::read_whole_number(scalar(place, step), 0, node.items.size() - 1)];
    }
    if (node.is(Node::Kind::scalar)) {
        throw InputError(place, fmt::format("{} is a single value, which has no key {}",
                                            quote(node.text), quote(step)));
    }
    node.kind = Node::Kind::map;
    if (Node* found = node.find(step)) {
        return *found;
    }
    return node.entries.emplace_back(yaml::Entry{scalar(place, step), {.place = place}}).value;
}

// A path must not invent a definition: a misspelt name would change nothing, in silence.
void require_defined(const Node& node, const Words& parents, std::string_view name,
                     const Place& place) {
    const Words named{"curves",    "attributes", "effects", "montages",
                      "abilities", "players",    "npcs"};
    const bool is_name = (parents.size() == 1 && std::ranges::count(named, parents.front()) == 1) ||
                         (parents.size() == 2 && parents.front() == "attributes");
    if (is_name && node.find(name) == nullptr) {
        Words known;
        for (const yaml::Entry& entry : node.entries) {
            known.emplace_back(entry.key.text);
        }
        throw InputError(place, unknown_name("name", name, known));
    }
}

void assign(Node& root, std::string_view path, Node value, const Place& place) {
    Node* node = &root;
    Words parents;
    for (const std::string_view step : split(path, '.')) {
        expand_shorthand(*node, parents);
        require_defined(*node, parents, step, place);
        node = &descend(*node, step, place);
        parents.push_back(step);
    }
    *node = std::move(value);
}

void assign_setting(Node& root, std::string_view setting, const Place& place) {
    constexpr std::ptrdiff_t path_steps_max = 16;
    const std::size_t equals = setting.find('=');
    const std::string_view path = setting.substr(0, equals);
    if (equals == std::string_view::npos || std::ranges::count(path, '.') > path_steps_max) {
        throw InputError(place, fmt::format("expected key=value, but found {}", quote(setting)));
    }
    assign(root, path, yaml::parse(*place.source, setting.substr(equals + 1)), place);
}

Node network_from(Scenario& scenario, const std::string& spec, const Place& place) {
    if (!find_profile(spec) && is_file(spec)) {
        Node file = yaml::parse(scenario.add_source(spec, true), read_file(spec, &place));
        if (file.is(Node::Kind::nothing)) {
            file.fail("expected link settings such as 'rtt: 100ms', but the file is empty");
        }
        const Node* section = file.find("network");
        return section != nullptr ? *section : file;
    }
    if (spec.find('=') == std::string::npos && !find_profile(spec)) {
        throw InputError(place, unknown_name("profile", spec, profile_names()) +
                                    " (or give a file, or settings such as rtt=200ms,loss=5%)");
    }
    Node settings{.kind = Node::Kind::map, .place = place};
    for (const std::string_view part : split(spec, ',')) {
        if (find_profile(part)) {
            assign(settings, "profile", scalar(place, part), place);
        } else {
            assign_setting(settings, part, place);
        }
    }
    return settings;
}

void drop_players_networks(Node& root) {
    if (Node* players = root.find("players")) {
        for (yaml::Entry& player : players->entries) {
            std::erase_if(player.value.entries,
                          [](const yaml::Entry& entry) { return entry.key.text == "network"; });
        }
    }
}

} // namespace

void apply_overrides(Scenario& scenario, Node& root, const Overrides& overrides) {
    const auto option = [&](std::string_view name, const std::string& value) {
        return Place{&scenario.add_source(fmt::format("{} {}", name, value), false), 1, 1};
    };
    if (overrides.net) {
        const Place place = option("--net", *overrides.net);
        assign(root, "network", network_from(scenario, *overrides.net, place), place);
        drop_players_networks(root);
    }
    for (const std::string& setting : overrides.settings) {
        assign_setting(root, setting, option("--set", setting));
    }
    if (overrides.seed) {
        const Place place = option("--seed", *overrides.seed);
        assign(root, "seed", scalar(place, *overrides.seed), place);
    }
    if (overrides.fixes) {
        Node list{.kind = Node::Kind::list, .place = option("--fixes", *overrides.fixes)};
        for (const std::string_view fix : split(*overrides.fixes, ',')) {
            list.items.push_back(scalar(list.place, fix));
        }
        assign(root, "rules.fixes", list, list.place);
    }
}

} // namespace laglab::sim
