#include "sim/base/text/words.hpp"
#include "sim/load/document.hpp"
#include "sim/load/links/link_settings.hpp"
#include "sim/load/links/link_spec.hpp"
#include "sim/load/load.hpp"
#include "sim/load/section_table.hpp"
#include "sim/load/sources/paths.hpp"

namespace laglab::sim {
namespace {

// The longest start of the path that is a key of the map already.
std::string_view written_key(const Node* map, std::string_view path) {
    while (map != nullptr && map->find(path) == nullptr) {
        const std::size_t dot = path.rfind('.');
        if (dot == std::string_view::npos) {
            return {};
        }
        path = path.substr(0, dot);
    }
    return map != nullptr ? path : std::string_view();
}

// Where names are tags or attributes, the name is all of the path but a last key of its record.
std::string_view dotted_key(const Shape& named, std::string_view path, const Node& value) {
    const std::size_t dot = path.rfind('.');
    const bool ends_in_key =
        named.record != nullptr && !value.is(Node::Kind::map) &&
        (named.other == nullptr || named.record->find(path.substr(dot + 1)) != nullptr);
    return ends_in_key ? path.substr(0, dot) : path;
}

// Null where the key is unknown, which the loader will report.
const Shape* shape_under(const Shape* shape, std::string_view key) {
    for (; shape != nullptr; shape = shape->other) {
        if (shape->values != nullptr || shape->items != nullptr) {
            return shape->values != nullptr ? shape->values : shape->items;
        }
        if (const Key* found = shape->record != nullptr ? shape->record->find(key) : nullptr) {
            return &found->shape;
        }
    }
    return nullptr;
}

const Node* child_of(const Node* node, std::string_view key) {
    for (std::size_t index = 0; node != nullptr && index < node->items.size(); ++index) {
        if (std::to_string(index) == key) {
            return &node->items[index];
        }
    }
    return node != nullptr ? node->find(key) : nullptr;
}

// The keys of the path of `--set` or `--vary`, some of which have dots of their own, as tags and
// curves do. They point into it. A path that would change nothing is refused at `place`.
Words resolve_path(Scenario& scenario, const Node& root, const Setting& setting,
                   const Place& place) {
    Words keys;
    const Node* node = &root;
    const Shape* shape = &scenario_shape;
    for (std::string_view rest = setting.path;;) {
        if (shape != nullptr && shape->items != nullptr && node != nullptr &&
            node->is(Node::Kind::map)) {
            shape = shape->items; // A list of one, without its brackets.
        }
        const Shape::Names names = shape != nullptr ? shape->names : Shape::Names::any;
        std::string_view key = names == Shape::Names::dotted
                                   ? dotted_key(*shape->values, rest, setting.value)
                                   : written_key(node, rest);
        if (key.empty()) {
            key = rest.substr(0, rest.find('.'));
        }
        const Node* child = child_of(node, key);
        if (child == nullptr && names == Shape::Names::definitions) {
            scenario.refuse(place, unknown_name("name", key, yaml::read_keys(node)));
        }
        keys.push_back(key);
        if (key.size() == rest.size()) {
            break;
        }
        rest.remove_prefix(key.size() + 1);
        node = child;
        shape = shape_under(shape, key);
    }
    if (keys.front() == "include" || keys.front() == "override") {
        scenario.refuse(place, quote(keys.front()) +
                                   " is read before any option, so this would change nothing; "
                                   "give the path of the definition itself");
    }
    return keys;
}

// "rtt=200ms" is for every link and both directions, so nothing that is more specific may hide it.
void set_on_every_link(Node& root, std::string_view key, const std::string& setting,
                       const Place& place) {
    std::vector<Node*> owners = actors_with(root, {"players", "classes"}, "network");
    owners.push_back(&root);
    for (Node* owner : owners) {
        assign_setting(*owner, "network." + setting, place);
        for (const char* direction : {"up", "down"}) {
            if (Node* way = owner->find("network")->find(direction)) {
                way->erase(key == "rtt" ? "delay" : key);
            }
        }
    }
}

void apply_setting(Scenario& scenario, Node& root, const std::string& setting, const Place& place) {
    const std::string key = setting.substr(0, setting.find_first_of(".="));
    if (key != setting && link_shape.record->find(key) != nullptr) {
        set_on_every_link(root, key, setting, place);
    } else {
        const Setting parsed = parse_setting(setting, place);
        assign_path(root, resolve_path(scenario, root, parsed, place), parsed.value, place);
    }
}

} // namespace

std::vector<std::pair<std::string, std::string>> changes_of(const Overrides& overrides) {
    std::vector<std::pair<std::string, std::string>> changes;
    for (const auto& [name, value] : {std::pair("--net", overrides.net),
                                      {"--fixes", overrides.fixes},
                                      {"--encoding", overrides.encoding}}) {
        if (value) {
            changes.emplace_back(name, *value);
        }
    }
    for (const std::string& setting : overrides.settings) {
        changes.emplace_back("--set", setting);
    }
    return changes;
}

void set_free_clocks(Overrides& overrides) {
    overrides.settings.emplace_back("rules.clocks=free");
}

void apply_overrides(Scenario& scenario, Node& root, const Overrides& overrides) {
    if (overrides.net) {
        const Place place = option_place(scenario, "--net", *overrides.net);
        const Node document = read_net_option(scenario, *overrides.net, place);
        const Node* network = document.find("network");
        if (network == nullptr) {
            document.fail("this file has no 'network', which is all that --net takes from it here");
        }
        assign_path(root, "network", *network, place);
        for (Node* owner : actors_with(root, {"players", "classes"}, "network")) {
            owner->erase("network");
        }
    }
    for (const std::string& setting : overrides.settings) {
        apply_setting(scenario, root, setting, option_place(scenario, "--set", setting));
        take_definitions(scenario, root); // At once, so that later settings can change them.
    }
    // Always a source, because a runner gives its children a seed, and all must number files alike.
    if (const Place place = option_place(scenario, "--seed", overrides.seed.value_or(""));
        overrides.seed) {
        assign_path(root, "seed", scalar_node(place, *overrides.seed), place);
    }
    if (overrides.fixes) {
        Node list{.kind = Node::Kind::list,
                  .place = option_place(scenario, "--fixes", *overrides.fixes)};
        for (const std::string_view fix : split(*overrides.fixes, ',')) {
            list.items.push_back(scalar_node(list.place, fix));
        }
        assign_path(root, "rules.fixes", list, list.place);
    }
}

} // namespace laglab::sim
