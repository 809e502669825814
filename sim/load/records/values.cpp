#include "sim/load/records/values.hpp"

#include "sim/base/text/units.hpp"

#include <algorithm>

namespace laglab::sim {

yaml::Node text_node(std::string_view text) {
    return scalar_node({}, text);
}

void add_entry(yaml::Node& map, std::string_view key, yaml::Node value) {
    if (!value.is(yaml::Node::Kind::nothing)) {
        map.add(key, std::move(value));
    }
}

bool are_alike(const yaml::Node& first, const yaml::Node& second) {
    return first.kind == second.kind && first.text == second.text &&
           std::ranges::equal(first.items, second.items, are_alike) &&
           std::ranges::equal(first.entries, second.entries, [](const auto& a, const auto& b) {
               return a.key.text == b.key.text && are_alike(a.value, b.value);
           });
}

yaml::Node node_of(Duration duration) {
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(duration);
    return text_node(seconds == duration ? std::to_string(seconds.count()) + "s"
                                         : (duration.count() < 0 ? "-" : "") +
                                               format_exactly(std::chrono::abs(duration)));
}

yaml::Node node_of(const Position& point) {
    return {.kind = yaml::Node::Kind::list,
            .items = {node_of(point.x), node_of(point.y), node_of(point.z)}};
}

yaml::Node node_of(const CurveDefinition& curve) {
    yaml::Node map;
    for (const auto& [level, value] : curve.points) {
        add_entry(map, format_number(level), node_of(value));
    }
    if (curve.interpolation != CurveDefinition::Interpolation::linear) {
        const bool is_cubic = curve.interpolation == CurveDefinition::Interpolation::cubic;
        add_entry(map, "interpolation", text_node(is_cubic ? "cubic" : "stepped"));
    }
    return map;
}

yaml::Node node_of(float number) {
    return text_node(format_number(number));
}

yaml::Node node_of(const std::string& text) {
    return text.empty() ? yaml::Node{} : text_node(text);
}

} // namespace laglab::sim
