#include "sim/load/sections/measures.hpp"
#include "sim/load/sections/sections.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

using yaml::Node;

constexpr std::uint64_t pellets_max = 64;

CurveDefinition read_spread(const Node& node) {
    CurveDefinition spread = node.is(Node::Kind::map)
                                 ? read_curve(node, yaml::read_number)
                                 : CurveDefinition{.points = {{0, yaml::read_number(node)}}};
    if (std::ranges::any_of(spread.points,
                            [](auto point) { return point.second < 0 || point.second > 360; })) {
        node.fail("a spread is the full angle of a cone, from 0 to 360 degrees");
    }
    return spread;
}

void read_validation(const yaml::Record& record, WeaponDefinition& weapon) {
    record.choose("validation", weapon.validation, {"trust", "retrace", "rewind"});
    record.read("rewind_limit", weapon.rewind_limit, yaml::read_duration);
    if (weapon.rewind_limit > rewind_max) {
        yaml::fail_expecting(record.require("rewind_limit"), "at most 2s");
    }
    record.read("rate_slack", weapon.rate_slack, yaml::read_duration);
}

WeaponDefinition read_weapon(Loader& loader, const Node& node) {
    const yaml::Record record(node, "a weapon",
                              {"pellets", "range", "sweep_radius", "interval", "spread",
                               "spread_exponent", "heat_per_shot", "cooling", "damage", "weak_spot",
                               "falloff", "validation", "rewind_limit", "rate_slack", "cue",
                               "effects"});
    WeaponDefinition weapon;
    record.read("pellets", weapon.pellets, [](const Node& count) {
        return static_cast<std::uint16_t>(yaml::read_whole_number(count, 1, pellets_max));
    });
    record.read("range", weapon.range, read_length);
    record.read("sweep_radius", weapon.sweep_radius, read_length);
    record.read("interval", weapon.interval, yaml::read_duration);
    record.read("spread", weapon.spread, read_spread);
    record.read("spread_exponent", weapon.spread_exponent, read_non_negative);
    record.read("heat_per_shot", weapon.heat_per_shot, read_non_negative);
    record.read("cooling", weapon.cooling, read_non_negative);
    record.read("damage", weapon.damage, read_non_negative);
    record.read("weak_spot", weapon.weak_spot_factor, read_non_negative);
    record.read("falloff", weapon.falloff,
                [](const Node& curve) { return read_curve(curve, read_length); });
    read_validation(record, weapon);
    record.read("cue", weapon.cue, [&](const Node& name) { return loader.tag(name); });
    weapon.effects = loader.effects(record, "effects");
    loader.allow_tag("Data.Damage");
    weapon.damage_name =
        loader.tag({.kind = Node::Kind::scalar, .place = node.place, .text = "Data.Damage"});
    return weapon;
}

ProjectileDefinition read_projectile(const Loader& loader, const Node& node) {
    const yaml::Record record(
        node, "a projectile",
        {"speed", "radius", "gravity", "lifetime", "blast_radius", "affects", "effects"});
    ProjectileDefinition projectile{.speed = read_length(record.require("speed"))};
    record.read("radius", projectile.radius, read_length);
    record.read("gravity", projectile.gravity, read_length);
    record.read("lifetime", projectile.lifetime, yaml::read_positive_duration);
    record.read("blast_radius", projectile.blast_radius, read_length);
    read_affects(record, projectile.affects);
    projectile.effects = loader.effects(record, "effects");
    return projectile;
}

} // namespace

void load_weapons(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : yaml::read_entries(document.find("weapons"))) {
        Loader::define(loader.definitions.weapons, entry.key, read_weapon(loader, entry.value));
    }
    for (const yaml::Entry& entry : yaml::read_entries(document.find("projectiles"))) {
        Loader::define(loader.definitions.projectiles, entry.key,
                       read_projectile(loader, entry.value));
    }
}

} // namespace laglab::sim
