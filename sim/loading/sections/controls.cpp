#include "sim/loading/sections/sections.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

// In the order of control_slots().
Words control_names() {
    return {"move_up", "move_left", "move_down", "move_right", "confirm", "decline"};
}

std::array<std::string*, 6> control_slots(Controls& controls) {
    auto& [up, left, down, right] = controls.moves;
    return {&up, &left, &down, &right, &controls.confirm, &controls.decline};
}

std::string read_control_key(const yaml::Node& node) {
    const Words named{"Mouse1", "Mouse2", "Mouse3", "Space", "Shift", "Enter",
                      "Escape", "Up",     "Left",   "Down",  "Right", "none"};
    const std::string text = lower_case(yaml::read_name(node));
    if (text.size() == 1 && text[0] >= 'a' && text[0] <= 'z') {
        return {static_cast<char>(text[0] - 'a' + 'A')};
    }
    if (text.size() == 1 && text[0] >= '0' && text[0] <= '9') {
        return node.text;
    }
    const auto found = std::ranges::find(named, text, lower_case);
    if (found == named.end()) {
        yaml::fail_expecting(node, "a letter, a digit, " + join(named));
    }
    return text == "none" ? "" : std::string(*found);
}

// So that any scenario can be played as it is.
void bind_the_rest(const Definitions& definitions, Controls& controls) {
    const auto is_free = [&](std::string_view key) {
        return std::ranges::count(controls.abilities, key, &Binding::key) == 0 &&
               std::ranges::none_of(control_slots(controls),
                                    [&](const std::string* taken) { return *taken == key; });
    };
    const Words spare = split("Mouse1 Mouse2 Space E Q R F C X Z V T 1 2 3 4 5 6 7 8 9 0", ' ');
    for (const ActorDefinition& actor : definitions.actors) {
        for (const AbilityId ability : actor.abilities) {
            const AbilityDefinition& definition = definitions.abilities[ability];
            if (actor.owner == MachineId::server || definition.activates_on_grant ||
                !definition.triggers.empty() ||
                std::ranges::count(controls.abilities, ability, &Binding::ability) > 0) {
                continue;
            }
            const auto key = std::ranges::find_if(spare, is_free);
            controls.abilities.push_back({ability, key == spare.end() ? "" : std::string(*key)});
        }
    }
}

} // namespace

void load_controls(Loader& loader, const yaml::Record& document) {
    Controls& controls = loader.scenario.controls;
    if (loader.verbs_used.contains("confirm_or_cancel")) {
        controls.confirm = "Enter";
        controls.decline = "Escape";
    }
    Words known = control_names();
    for (const AbilityDefinition& ability : loader.definitions.abilities) {
        known.emplace_back(ability.name);
    }
    for (const yaml::Entry& entry : yaml::read_entries(document.find("controls"))) {
        if (const auto ability = loader.definitions.abilities.find(entry.key.text)) {
            controls.abilities.push_back({*ability, read_control_key(entry.value)});
        } else {
            *control_slots(controls).at(yaml::read_position(entry.key, "control", known)) =
                read_control_key(entry.value);
        }
    }
    bind_the_rest(loader.definitions, controls);
}

} // namespace laglab::sim
