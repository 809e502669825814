#include "sim/base/text/units.hpp"
#include "sim/load/sections/measures.hpp"
#include "sim/load/sections/sections.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

using yaml::Node;

Box read_box(const Node& node) {
    constexpr float wall_height = 300;
    const yaml::Record record(node, "a box", {"from", "to"});
    const Position from = read_point(record.require("from"));
    const Position to = read_point(record.require("to"), wall_height);
    if (from.x == to.x || from.y == to.y || from.z == to.z) {
        node.fail("this box is flat; give two opposite corners that differ in x, y and z");
    }
    return {{std::min(from.x, to.x), std::min(from.y, to.y), std::min(from.z, to.z)},
            {std::max(from.x, to.x), std::max(from.y, to.y), std::max(from.z, to.z)}};
}

std::pair<float, float> read_size(const Node& node) {
    if (node.items.size() != 2) {
        yaml::fail_expecting(node, "a width and a depth, such as [40m, 30m]");
    }
    return {read_length(node.items[0]), read_length(node.items[1])};
}

void load_level(Loader& loader, const Node& node) {
    const yaml::Record record(node, "the arena",
                              {"size", "boxes", "spawns", "speed", "interpolation"});
    ArenaDefinition& arena = loader.definitions.arena;
    record.read("size", arena.size, read_size);
    for (const Node& box : record.items("boxes")) {
        arena.boxes.push_back(read_box(box));
    }
    for (const Node& spawn : record.items("spawns")) {
        arena.spawns.push_back(read_standing_place(arena, spawn));
    }
    if (const Node* speed = record.find("speed"); speed != nullptr && parse_quantity(speed->text)) {
        arena.speed = read_length(*speed);
    } else if (speed != nullptr) {
        arena.speed = loader.attribute(*speed);
    }
    record.read("interpolation", arena.interpolation, yaml::read_duration);
    if (arena.interpolation > rewind_max / 2) {
        yaml::fail_expecting(record.require("interpolation"), "at most 1s");
    }
}

void load_death(Loader& loader, const Node& node) {
    const yaml::Record record(
        node, "the death rule",
        {"attribute", "grace", "respawn_after", "tag", "removes", "on_respawn"});
    DeathRule& rule = loader.definitions.death.emplace();
    rule.attribute = loader.attribute(record.require("attribute"));
    if (loader.definitions.attributes[rule.attribute].meta) {
        record.require("attribute")
            .fail("a meta attribute is 0 between uses; name the one that it lowers");
    }
    record.read("grace", rule.grace, yaml::read_duration);
    record.read("respawn_after", rule.respawn_after, read_respawn_delay);
    record.read("tag", rule.tag, [&](const Node& name) { return loader.tag(name); });
    rule.removes = loader.tags(record, "removes");
    rule.respawn_effects = loader.effects(record, "on_respawn");
}

} // namespace

void load_arena(Loader& loader, const yaml::Record& document) {
    if (const Node* arena = document.find("arena")) {
        load_level(loader, *arena);
    }
    if (const Node* death = document.find("death")) {
        load_death(loader, *death);
    }
    for (const yaml::Entry& entry : yaml::read_entries(document.find("hud"))) {
        const yaml::Record record(entry.value, "a widget", {"attribute", "rebind"});
        WidgetDefinition widget{.attribute = loader.attribute(record.require("attribute")),
                                .line = entry.key.place.source_line()};
        record.read("rebind", widget.rebinds, yaml::read_bool);
        Loader::define(loader.definitions.hud, entry.key, std::move(widget));
    }
}

} // namespace laglab::sim
