#include "sim/load/setting_path.hpp"

#include "sim/load/document.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

// The longest start of the path that is a key of the map already.
std::string_view written_key(const yaml::Node* map, std::string_view path) {
    while (map != nullptr && map->find(path) == nullptr) {
        const std::size_t dot = path.rfind('.');
        if (dot == std::string_view::npos) {
            return {};
        }
        path = path.substr(0, dot);
    }
    return map != nullptr ? path : std::string_view();
}

// For a key that is not written yet. Where the keys are tags or attributes, they have dots.
std::string_view new_key(const Words& parents, std::string_view path, const yaml::Node& value) {
    if (parents == Words{"cues"}) {
        return value.is(yaml::Node::Kind::map) ? path : path.substr(0, path.rfind('.'));
    }
    const bool is_of_actor = parents.size() == 3 && parents.back() == "attributes";
    const bool is_of_tags = parents == Words{"tag_redirects"} ||
                            (parents.size() == 3 && parents.back() == "set_by_caller");
    const bool is_single = !value.is(yaml::Node::Kind::map) && !path.ends_with(".curve");
    return is_of_tags || (is_of_actor && is_single) ? path : path.substr(0, path.find('.'));
}

// A cue needs no entry to exist, so its name is checked once the scenario is loaded.
bool holds_definitions(const Words& parents) {
    return (parents.size() == 1 && defines_names(parents.front()) && parents.front() != "cues") ||
           (parents.size() == 2 && parents.front() == "attributes");
}

const yaml::Node* child_of(const yaml::Node* node, std::string_view key) {
    for (std::size_t index = 0; node != nullptr && index < node->items.size(); ++index) {
        if (std::to_string(index) == key) {
            return &node->items[index];
        }
    }
    return node != nullptr ? node->find(key) : nullptr;
}

Words keys_of(const yaml::Node* map) {
    Words keys;
    for (const yaml::Entry& entry : yaml::read_entries(map)) {
        keys.emplace_back(entry.key.text);
    }
    return keys;
}

} // namespace

Words resolve_path(Scenario& scenario, const yaml::Node& root, const Setting& setting,
                   const Place& place) {
    Words keys;
    const yaml::Node* node = &root;
    for (std::string_view rest = setting.path;;) {
        std::string_view key = written_key(node, rest);
        if (key.empty() || keys == Words{"cues"}) {
            key = new_key(keys, rest, setting.value);
        }
        const yaml::Node* child = child_of(node, key);
        if (child == nullptr && holds_definitions(keys)) {
            scenario.refuse(place, unknown_name("name", key, keys_of(node)));
        }
        keys.push_back(key);
        if (key.size() == rest.size()) {
            break;
        }
        rest.remove_prefix(key.size() + 1);
        node = child;
    }
    if (keys.front() == "include" || keys.front() == "override") {
        scenario.refuse(place, quote(keys.front()) +
                                   " is read before any option, so this would change nothing; "
                                   "give the path of the definition itself");
    }
    return keys;
}

} // namespace laglab::sim
