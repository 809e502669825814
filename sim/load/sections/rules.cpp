#include "sim/load/sections/sections.hpp"

namespace laglab::sim {
namespace {

constexpr std::uint64_t frame_rate_max = 1000;

FrameClock read_clock(const yaml::Node& node) {
    return {static_cast<std::int64_t>(yaml::read_whole_number(node, 1, frame_rate_max))};
}

void read_fixes(const yaml::Record& record, Fixes& fixes) {
    Words names(fix_names.begin(), fix_names.end());
    names.insert(names.end(), {"all", "none"});
    for (const yaml::Node& fix : record.items("fixes")) {
        if (const std::size_t position = yaml::read_position(fix, "fix", names);
            position < fix_names.size()) {
            fixes.on.set(position);
        } else if (fix.text == "all") {
            fixes.on.set();
        }
    }
    record.read("cooldown_slack", fixes.cooldown_slack, yaml::read_duration);
    record.read("wait_limit", fixes.wait_limit, yaml::read_positive_duration);
    record.read("end_grace", fixes.end_grace, yaml::read_positive_duration);
}

} // namespace

void load_rules(Loader& loader, const yaml::Record& document) {
    Scenario& scenario = loader.scenario;
    document.read("seed", scenario.seed, [](const yaml::Node& node) {
        return yaml::read_whole_number(node, 0, UINT64_MAX);
    });
    document.read("starts_at", scenario.starts_at, yaml::read_duration);
    const yaml::Node* rules = document.find("rules");
    if (rules == nullptr) {
        return;
    }
    const yaml::Record record(*rules, "the rules",
                              {"server_rate", "client_rate", "fixes", "damage_multiplier",
                               "ignore_costs", "ignore_cooldowns", "predict_target_effects",
                               "replicate_owned_tags", "multicast_cap", "cooldown_slack",
                               "wait_limit", "end_grace"});
    Rules& game = loader.definitions.rules;
    record.read("damage_multiplier", game.damage_multiplier, yaml::read_number);
    record.read("ignore_costs", game.ignores_costs, yaml::read_bool);
    record.read("ignore_cooldowns", game.ignores_cooldowns, yaml::read_bool);
    record.read("predict_target_effects", game.predicts_effects_on_targets, yaml::read_bool);
    record.read("replicate_owned_tags", game.replicates_owned_tags, yaml::read_bool);
    record.read("multicast_cap", game.multicasts_max, yaml::read_small_count);
    record.read("server_rate", scenario.server_clock, read_clock);
    record.read("client_rate", scenario.client_clock, read_clock);
    read_fixes(record, game.fixes);
}

} // namespace laglab::sim
