// The types of fields that more than one record has.
#pragma once

#include "sim/load/records/table.hpp"

#include <algorithm>

namespace laglab::sim {

// Each of these throws InputError.

// From 0, in centimetres, or with the unit cm or m.
float read_length(const yaml::Node& node);
float read_non_negative(const yaml::Node& node);
// [x, y] or [x, y, z].
Position read_point(const yaml::Node& node, float default_z = 0);
// A mapping from inputs to values. `read_input` reads its keys.
CurveDefinition read_curve(const yaml::Node& node, float (*read_input)(const yaml::Node&));
// A point that is inside the arena, and outside its boxes.
Position read_standing_place(const ArenaDefinition& arena, const yaml::Node& node);

namespace as {

template <std::size_t size>
struct Literal {
    constexpr Literal(const char (&from)[size]) { std::copy_n(from, size, letters.begin()); }

    [[nodiscard]] constexpr Shape shape() const { return {.words = {letters.data(), size - 1}}; }

    std::array<char, size> letters{};
};

inline constexpr Type name{{"name", R"({"type": ["string", "number"]})"}, yaml::read_name};
inline constexpr Shape lua{"Lua", R"({"type": ["string", "number", "boolean"]})"};
inline constexpr Shape text{"text", name.schema};
inline constexpr Shape path{"path", name.schema};
inline constexpr Type flag{{"true or false", R"({"type": "boolean"})"}, yaml::read_bool};
inline constexpr Type number{{"number", R"({"type": "number"})"}, yaml::read_number};
inline constexpr Type non_negative{{"number", R"({"type": "number", "minimum": 0})"},
                                   read_non_negative};
template <class Whole, Whole min, Whole max>
Whole read_whole(const yaml::Node& node) {
    return static_cast<Whole>(yaml::read_whole_number(node, min, max));
}
template <class Whole, Whole min, Whole max>
constexpr Type whole{{.min = min, .max = max}, read_whole<Whole, min, max>};
inline constexpr const auto& count = whole<std::uint16_t, 1, UINT16_MAX>;

inline constexpr Type duration{{"duration", R"({"enum": [0]})", "us|ms|s|min|h"},
                               yaml::read_duration};
inline constexpr Type positive_duration{duration, yaml::read_positive_duration};

// A duration, or a word for one without end.
template <Literal word, const auto& finite>
struct OrForever {
    static Duration read(const yaml::Node& node) {
        return node.text == word.shape().words ? forever : finite.read(node);
    }
    static yaml::Node write(const Scenario& /*scenario*/, Duration value) {
        return value == forever ? text_node(word.shape().words) : node_of(value);
    }
    static constexpr Type type{{.words = word.shape().words, .other = &duration}, read, write};
};
inline constexpr const auto& lifetime = OrForever<"infinite", positive_duration>::type;
inline constexpr const auto& respawn_delay = OrForever<"never", duration>::type;
inline constexpr Shape interval{"`[T1, T2]`", R"({"type": "array", "minItems": 2, "maxItems": 2})"};
inline constexpr Type rate{
    {"rate", duration.schema, "%"}, yaml::read_rate, [](const Scenario&, double share) {
        return text_node(node_of(static_cast<float>(share * 100)).text + "%");
    }};

inline constexpr Type length{{"length", number.schema, "cm|m"}, read_length};
inline constexpr Type point{{"point", R"({"type": "array", "minItems": 2, "maxItems": 3})"},
                            [](const yaml::Node& node) { return read_point(node); }};
inline constexpr Type standing_place{point, [](const Loader& loader, const yaml::Node& node) {
                                         return read_standing_place(loader.definitions.arena, node);
                                     }};
inline constexpr Shape interpolation{.words = "linear stepped cubic"};
inline constexpr Shape points{
    "curve", R"({"type": "object", "additionalProperties": {"type": "number"}, )"
             R"("properties": {"interpolation": {"enum": ["linear", "stepped", "cubic"]}}})"};

inline constexpr Type tag{
    {"tag", R"({"type": ["string", "number"], "pattern": "^[^ ,.'\"]+([.][^ ,.'\"]+)*$"})"},
    &Loader::tag};
inline constexpr Type tag_asked_for{tag, &Loader::tag_asked_for};
inline constexpr Type attribute{{"attribute", name.schema}, &Loader::attribute};
inline constexpr Type attribute_set{{"set", name.schema}, &Loader::attribute_set};
inline constexpr Type effect{{"effect", name.schema}, &Loader::effect};
inline constexpr Type ability{{"ability", name.schema}, &Loader::ability};
inline constexpr Type montage{{"montage", name.schema}, &Loader::montage};
inline constexpr Type weapon{{"weapon", name.schema}, &Loader::weapon};
inline constexpr Type curve{{"curve", name.schema}, &Loader::curve};
inline constexpr Type actor{{"actor", name.schema}, &Loader::actor};

template <Literal words>
WordIndex read_word(const yaml::Node& node) {
    return words.shape().template read_word<WordIndex>(node);
}

template <Literal words>
struct WriteWord {
    yaml::Node operator()(const Scenario& /*scenario*/, auto value) const {
        return text_node(words.shape().all_words().at(static_cast<std::size_t>(value)));
    }
};

// For an enum or a bool whose values are named by the words, in order.
template <Literal words>
constexpr Type word{words.shape(), read_word<words>, WriteWord<words>{}};

inline constexpr const auto& affects = word<"enemies allies all">;

// For a value that has no default to show, in a record that is never written.
inline constexpr auto unwritten = [](const Scenario&, const auto&) { return yaml::Node{}; };

} // namespace as
} // namespace laglab::sim
