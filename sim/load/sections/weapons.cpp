#include "sim/load/records/types.hpp"
#include "sim/load/sections/sections.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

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

constexpr Type as_spread{
    {.name = "number", .schema = as::non_negative.schema, .other = &as::points}, read_spread};
constexpr Type as_falloff{as::points,
                          [](const Node& node) { return read_curve(node, read_length); }};

void check_weapon(Loader& loader, const yaml::Record& record, WeaponDefinition& weapon) {
    record.expect(weapon.rewind_limit <= rewind_max, "rewind_limit", "at most 2s");
    loader.allow_tag("Data.Damage");
    weapon.damage_name = loader.tag(scalar_node(record.node().place, "Data.Damage"));
}

// clang-format off
constexpr auto weapon_table = table_of<WeaponDefinition>("a weapon", {
    row<as::whole<std::uint16_t, 1, 64>, &WeaponDefinition::pellets>("pellets", "In each shot."),
    row<as::length, &WeaponDefinition::range>("range", "How far it reaches."),
    row<as::length, &WeaponDefinition::sweep_radius>("sweep_radius",
        "A pellet whose line hits no actor is tried again as a sphere of this size."),
    row<as::duration, &WeaponDefinition::interval>("interval", "Between shots."),
    row<as_spread, &WeaponDefinition::spread>("spread",
        "The full angle of the cone, by heat. The default is 0. Heat stays within the curve, and "
        "starts in its middle."),
    row<as::non_negative, &WeaponDefinition::spread_exponent>("spread_exponent",
        "A pellet is off by half the cone, times a random fraction to this power."),
    row<as::non_negative, &WeaponDefinition::heat_per_shot>("heat_per_shot",
        "A shot has the spread from before its own heat."),
    row<as::non_negative, &WeaponDefinition::cooling>("cooling", "The heat lost in a second."),
    row<as::non_negative, &WeaponDefinition::damage>("damage",
        "Of a pellet. Its effects get it as `Data.Damage`."),
    row<as::non_negative, &WeaponDefinition::weak_spot_factor>("weak_spot",
        "The factor for a hit on a weak spot."),
    row<as_falloff, &WeaponDefinition::falloff>("falloff",
        "Factors by distance, such as `{20m: 1, 30m: 0.5}`. The default is 1."),
    row<as::word<"trust retrace rewind">, &WeaponDefinition::validation>("validation",
        "How the server judges a claimed hit."),
    row<as::duration, &WeaponDefinition::rewind_limit>("rewind_limit",
        "At most 2s. A round trip and `interpolation` must fit in it."),
    row<as::duration, &WeaponDefinition::rate_slack>("rate_slack",
        "How far shots may run ahead of `interval`, because lag bunches them."),
    row<as::tag, &WeaponDefinition::cue>("cue",
        "An ability without a script plays it for each shot."),
    row<as::effect, &WeaponDefinition::effects>("effects",
        "An ability without a script applies them for each hit."),
}, check_weapon);

constexpr auto projectile_table = table_of<ProjectileDefinition>("a projectile", {
    required(row<as::length, &ProjectileDefinition::speed>("speed", "In a second.")),
    row<as::length, &ProjectileDefinition::radius>("radius", "Its size."),
    row<as::length, &ProjectileDefinition::gravity>("gravity", "Downward, in a second squared."),
    row<as::positive_duration, &ProjectileDefinition::lifetime>("lifetime",
        "It is gone after this long."),
    row<as::length, &ProjectileDefinition::blast_radius>("blast_radius",
        "Wherever it ends, it also hits each actor whose middle is this near and in sight."),
    row<as::affects, &ProjectileDefinition::affects>("affects", "It flies through the others."),
    row<as::effect, &ProjectileDefinition::effects>("effects",
        "The server applies them to whom it hits."),
});
// clang-format on

} // namespace

constexpr Shape weapon_shape{.record = &form_of<weapon_table>};
constexpr Shape projectile_shape{.record = &form_of<projectile_table>};

Node write_weapons(const Scenario& scenario) {
    return write_named<as::record<weapon_table>>(scenario, scenario.definitions.weapons);
}

Node write_projectiles(const Scenario& scenario) {
    return write_named<as::record<projectile_table>>(scenario, scenario.definitions.projectiles);
}

void load_weapons(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : document.entries("weapons")) {
        Loader::define(loader.definitions.weapons, entry.key,
                       read_record<weapon_table>(loader, entry.value));
    }
    for (const yaml::Entry& entry : document.entries("projectiles")) {
        Loader::define(loader.definitions.projectiles, entry.key,
                       read_record<projectile_table>(loader, entry.value));
    }
}

} // namespace laglab::sim
