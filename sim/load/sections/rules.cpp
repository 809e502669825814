#include "sim/load/records/types.hpp"
#include "sim/load/sections/sections.hpp"

namespace laglab::sim {
namespace {

constexpr Shape fix_shape{.name = "fix", .words = "all none", .more_words = words_in<fix_names>};

auto read_fixes(const yaml::Node& node) {
    decltype(Fixes::on) on;
    for (const yaml::Node& fix : yaml::read_items(node)) {
        if (const auto index = fix_shape.read_word<std::size_t>(fix, "fix"); index < on.size()) {
            on.set(index);
        } else if (fix.text == "all") {
            on.set();
        }
    }
    return on;
}

yaml::Node write_fixes(const Scenario& /*scenario*/, const decltype(Fixes::on)& on) {
    yaml::Node list{.kind = yaml::Node::Kind::list};
    for (std::size_t index = 0; index < on.size(); ++index) {
        if (on[index]) {
            list.items.push_back(text_node(fix_names.at(index)));
        }
    }
    return list;
}

constexpr Type as_fixes{list_of(fix_shape), read_fixes, write_fixes};
constexpr const auto& as_frame_rate = as::whole<std::int64_t, 1, 1000>;
constexpr const auto& clocks_word = as::word<"aligned free">;
constexpr Type as_clocks{
    clocks_word, [](const yaml::Node& node) { return static_cast<Clocks>(clocks_word.read(node)); },
    clocks_word.write};

template <const auto& type, auto... members>
constexpr auto game_rule(std::string_view name, std::string_view help,
                         std::string_view unreal = {}) {
    return row<type, &Scenario::definitions, &Definitions::rules, members...>(name, help, unreal);
}

// clang-format off
constexpr auto rules_table = table_of<Scenario>("the rules", {
    row<as_frame_rate, &Scenario::server_clock, &FrameClock::rate>("server_rate",
        "Frames a second.", "NetServerMaxTickRate"),
    row<as_frame_rate, &Scenario::client_clock, &FrameClock::rate>("client_rate",
        "Frames a second."),
    row<as_clocks, &Scenario::clocks>("clocks",
        "[One exact grid of frames, or each machine's own](network.md#clocks). The default is "
        "`aligned` for a run, and `free` for a search."),
    game_rule<as::number, &Rules::damage_multiplier>("damage_multiplier",
        "Scales every [meta attribute](effects.md#attributes) that lowers another."),
    game_rule<as::flag, &Rules::ignores_costs>("ignore_costs",
        "They are neither checked nor applied.", "AbilitySystem.IgnoreCosts"),
    game_rule<as::flag, &Rules::ignores_cooldowns>("ignore_cooldowns",
        "They are neither checked nor applied.", "AbilitySystem.IgnoreCooldowns"),
    game_rule<as::flag, &Rules::predicts_effects_on_targets>("predict_target_effects",
        "Whether a client predicts effects on other actors.", "PredictTargetGameplayEffects"),
    game_rule<as::flag, &Rules::replicates_owned_tags>("replicate_owned_tags",
        "Whether clients get the tags of abilities that they do not run.",
        "ReplicateActivationOwnedTags"),
    game_rule<as::count, &Rules::multicasts_max>("multicast_cap",
        "One-shot cues of an actor in each update. The rest are dropped.",
        "net.MaxRPCPerNetUpdate"),
    game_rule<as_fixes, &Rules::fixes, &Fixes::on>("fixes",
        "[Improvements](fixes.md) over stock GAS, or `all`."),
    game_rule<as::duration, &Rules::fixes, &Fixes::cooldown_slack>("cooldown_slack",
        "Under `cooldown-reconciliation`: how early a client may use an ability again."),
    game_rule<as::positive_duration, &Rules::fixes, &Fixes::wait_limit>("wait_limit",
        "Under `wait-timeouts`: how long the server waits for a sync or for target data."),
    game_rule<as::positive_duration, &Rules::fixes, &Fixes::end_grace>("end_grace",
        "Under `graceful-end`: how long an owner's end may wait for the server's run."),
});
// clang-format on

} // namespace

constexpr Shape rules_shape{.record = &form_of<rules_table>};

yaml::Node write_rules(const Scenario& scenario) {
    return write_record<rules_table>(scenario, scenario);
}

void load_rules(Loader& loader, const yaml::Record& document) {
    Scenario& scenario = loader.scenario;
    document.read("seed", scenario.seed, as::read_whole<std::uint64_t, 0, UINT64_MAX>);
    document.read("starts_at", scenario.starts_at, yaml::read_duration);
    if (const yaml::Node* rules = document.find("rules")) {
        rules_table.read(loader, *rules, scenario);
    }
}

} // namespace laglab::sim
