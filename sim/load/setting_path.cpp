#include "sim/load/setting_path.hpp"

#include "sim/load/section_table.hpp"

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

// Where names are tags or attributes, the name is all of the path but a last key of its record.
std::string_view dotted_key(const Shape& named, std::string_view path, const yaml::Node& value) {
    const std::size_t dot = path.rfind('.');
    const bool ends_in_key =
        named.record != nullptr && !value.is(yaml::Node::Kind::map) &&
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
    const Shape* shape = &scenario_shape;
    for (std::string_view rest = setting.path;;) {
        if (shape != nullptr && shape->items != nullptr && node != nullptr &&
            node->is(yaml::Node::Kind::map)) {
            shape = shape->items; // A list of one, without its brackets.
        }
        const Shape::Names names = shape != nullptr ? shape->names : Shape::Names::any;
        std::string_view key = names == Shape::Names::dotted
                                   ? dotted_key(*shape->values, rest, setting.value)
                                   : written_key(node, rest);
        if (key.empty()) {
            key = rest.substr(0, rest.find('.'));
        }
        const yaml::Node* child = child_of(node, key);
        if (child == nullptr && names == Shape::Names::definitions) {
            scenario.refuse(place, unknown_name("name", key, keys_of(node)));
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

} // namespace laglab::sim
