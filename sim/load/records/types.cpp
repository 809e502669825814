#include "sim/load/records/types.hpp"

#include "sim/base/text/units.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace laglab::sim {

// It may be negative.
static float read_coordinate(const yaml::Node& node) {
    const std::optional<Quantity> quantity = parse_quantity(node.text);
    if (!quantity || (!quantity->unit.empty() && quantity->unit != "cm" && quantity->unit != "m")) {
        yaml::fail_expecting(node, "centimetres, such as 150, or metres, such as 1.5m");
    }
    const double centimetres = quantity->number * (quantity->unit == "m" ? 100 : 1);
    // Well inside what the server takes from a client, so that no honest trace ends beyond that.
    yaml::expect(std::abs(centimetres) <= coordinate_max / 10, node, "at most 10000m");
    return static_cast<float>(centimetres);
}

float read_length(const yaml::Node& node) {
    const float length = read_coordinate(node);
    yaml::expect(length >= 0, node, "a length of 0 or more");
    return length;
}

float read_non_negative(const yaml::Node& node) {
    const float number = yaml::read_number(node);
    yaml::expect(number >= 0, node, "a number of 0 or more");
    return number;
}

Position read_point(const yaml::Node& node, float default_z) {
    const std::vector<yaml::Node>& items = node.items;
    yaml::expect(items.size() == 2 || items.size() == 3, node, "[x, y] or [x, y, z]");
    return {read_coordinate(items[0]), read_coordinate(items[1]),
            items.size() == 3 ? read_coordinate(items[2]) : default_z};
}

CurveDefinition read_curve(const yaml::Node& node, float (*read_input)(const yaml::Node&)) {
    CurveDefinition curve;
    std::set<float> inputs;
    for (const yaml::Entry& point : yaml::read_entries(&node)) {
        if (point.key.text == "interpolation") {
            curve.interpolation = as::interpolation.read_word<CurveDefinition::Interpolation>(
                point.value, "interpolation");
            continue;
        }
        const float input = read_input(point.key);
        if (!inputs.insert(input).second) {
            point.key.fail("the curve already has this level");
        }
        curve.points.emplace_back(input, yaml::read_number(point.value));
    }
    if (curve.points.empty()) {
        node.fail("a curve needs a value for at least one level, such as {1: 10, 5: 50}");
    }
    std::ranges::sort(curve.points);
    return curve;
}

Position read_standing_place(const ArenaDefinition& arena, const yaml::Node& node) {
    const Position feet = read_point(node);
    if (feet.z < 0 || (arena.size && (std::abs(feet.x) >= arena.size->first / 2 ||
                                      std::abs(feet.y) >= arena.size->second / 2))) {
        node.fail("this is outside the arena, whose middle is [0, 0] and whose floor is at z = 0");
    }
    if (std::ranges::any_of(arena.boxes, [&](const Box& box) {
            return feet.x > box.min.x && feet.x < box.max.x && feet.y > box.min.y &&
                   feet.y < box.max.y && feet.z >= box.min.z && feet.z < box.max.z;
        })) {
        node.fail("this is inside one of the arena's boxes; move one of the two");
    }
    return feet;
}

} // namespace laglab::sim
