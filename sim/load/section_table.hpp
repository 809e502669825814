// The sections of a scenario, and the writing of a game as such sections.
#pragma once

#include "sim/load/records/shape.hpp"
#include "sim/model/scenario.hpp"

#include <string>

namespace laglab::sim {

// What happens to a section that stands in more than one file.
enum class Merge : std::uint8_t {
    own,     // Only the scenario's own counts.
    replace, // The later file wins, and the scenario itself is last.
    append,
    settings, // Like replace, for each key.
    names,    // Every name may be defined once.
    sets,     // Like names, one level further down.
};

struct SectionRule {
    // With `definitions_from`, the match is a file's own, and the game is the other file's.
    enum class Part : std::uint8_t { game, match };

    Key key;
    Merge merge;
    Part part = Part::game;
    bool must_agree = false; // Between a server and its clients, so it is in the fingerprint.
    yaml::Node (*write)(const Scenario&) = nullptr;
};

extern const Shape scenario_shape;
extern const Form include_form; // An entry of `include` that is a mapping.

// Those of the match come first.
std::span<const SectionRule> section_rules();
// Null for a key that is no section.
const SectionRule* find_section(std::string_view key);

// The game's definitions, scripts and rules, as a kit. Defaults are left out.
yaml::Node write_definitions(const Scenario& scenario);

// Hashes what the machines of a run must agree on. It is taken from the tree, so that a new key
// cannot be forgotten. Comments, layout, links, steps and expectations do not count.
net::Fingerprint fingerprint_of(const Scenario& scenario, const yaml::Node& root);

// The JSON Schema of a scenario, for editors.
std::string scenario_schema();

} // namespace laglab::sim
