// The fidelity page's tables of versions, and of laglab's timings beside those of real engines.
#include "sim/load/section_table.hpp"
#include "tests/manual/generated.hpp"
#include "tests/support/files.hpp"
#include "tests/support/watched.hpp"

#include <fmt/format.h>

namespace laglab::test {
namespace {

std::string table_of_versions() {
    std::vector<std::vector<std::string>> rows{{"rule"}};
    for (const std::string_view version : engine_version_names) {
        rows.front().emplace_back(version);
    }
    const sim::Form& rules = *sim::find_section("rules")->key.shape.other->record;
    const sim::yaml::Node newest = rules.defaults();
    const auto* const engine = rules.find("engine");
    for (const sim::Key& key : std::span(engine + 1, 12)) {
        rows.push_back({fmt::format("`{}`", key.name)});
        for (std::size_t index = 0; index < engine_version_names.size(); ++index) {
            // The switches of that version under the newest's name, so that those that differ show.
            sim::Scenario scenario;
            scenario.definitions.rules.set_engine(static_cast<EngineVersion>(index));
            scenario.definitions.rules.version = Engine().version;
            const sim::yaml::Node written = sim::find_section("rules")->write(scenario);
            const sim::yaml::Node* own = written.find(key.name);
            rows.back().push_back((own != nullptr ? own : newest.find(key.name))->text);
        }
    }
    return markdown_table(rows);
}

// A press at 1s uses each ability.
constexpr std::string_view calibration_game = R"(
effects:
  Buff: {duration: 2s, stacking: {limit: 1}, grants_tags: [Buffed]}
abilities:
  Shoot: {owns_tags: [Attack], respect_client_end: false, script: 'cue("Cue.Shot") await(delay(0.13)) await(net_sync()) cue("Cue.Signal")'}
  Boost: {script: apply("Buff")}
duration: 5s
)";

struct Timing {
    std::string_view what;
    std::string_view engine;
    std::string_view match;
    MachineId machine;
    EventKind kind;
    int nth = 0; // Of those events, from 0. -1 is the last.
};

// From the 5th to the 95th of 100 seeds.
std::string range_of(const Timing& timing, const std::vector<std::string>& settings) {
    using namespace std::chrono_literals;
    const sim::Scenario scenario = load_text(
        std::string(calibration_game) + std::string(timing.match), {.settings = settings});
    std::vector<Duration> times;
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        const Watched run(scenario, seed);
        const std::vector<Time> all = run.times_of(timing.kind, timing.machine);
        times.push_back(
            all.at(timing.nth < 0 ? all.size() - 1 : static_cast<std::size_t>(timing.nth)) -
            run.times_of(EventKind::input_pressed, MachineId{1}).at(0));
    }
    std::ranges::sort(times);
    return fmt::format("{} to {}", (times[4] + 500us) / 1ms, (times[94] + 500us) / 1ms);
}

std::string table_of_timings() {
    using enum EventKind;
    constexpr MachineId host = MachineId::server;
    constexpr MachineId owner{1};
    const auto match = [](std::string_view rules, int rtt, std::string_view steps) {
        return fmt::format(
            "players: {{p1: {{abilities: [Shoot, Boost]}}}}\nnetwork: {{rtt: {}ms}}\n"
            "rules: {{clocks: free, {}}}\nscript: [{}]\n",
            rtt, rules, steps);
    };
    const std::string tap = "{at: 1s, by: p1, tap: Shoot}";
    const std::string shot = match("engine: 5.7, server_rate: 60", 200, tap);
    const std::string rejected = match("engine: 5.7, server_rate: 60", 200,
                                       tap + ", {at: 0, by: server, reject: next, for: p1}");
    const std::string buffed = match("engine: 5.7, server_rate: 60", 200,
                                     "{at: 1s, by: p1, tap: Boost, every: 500ms, times: 4}");
    const std::string far = match("engine: 5.5, server_rate: 60", 300, tap);
    const std::string dedicated = match("engine: 5.7, server_rate: 30", 200, tap);
    std::vector<std::vector<std::string>> rows{
        {"case", "engine", "laglab", "at 30 frames a second"}};
    for (const Timing& timing : std::initializer_list<Timing>{
             {"AB, 5.7, round trip 200: the server's tag reaches the owner", "229 to 248", shot,
              owner, tag_changed, 2},
             {"A rejection is undone", "231, 241", rejected, owner, ability_rejected},
             {"A signal that is sent at 130 acts on the server", "268, 275, once 363", shot, host,
              cue_executed, 1},
             {"An effect of 2 s, applied at 0, 500, 1000 and 1500, is gone on the server",
              "3672, 3684", buffed, host, effect_changed, -1},
             {"It is gone on the owner", "3778, 3799", buffed, owner, effect_changed, -1},
             {"M5, 5.5, round trip 300: the key catches up", "292 to 348", far, owner,
              key_caught_up},
             {"The server plays the cue", "115 to 143", far, host, cue_executed},
             {"AP, 5.7, dedicated, round trip 200: an activation is answered", "about 250",
              dedicated, owner, ability_confirmed}}) {
        rows.push_back({std::string(timing.what), std::string(timing.engine), range_of(timing, {}),
                        range_of(timing, {"rules.server_rate=30", "rules.client_rate=30"})});
    }
    return markdown_table(rows);
}

const Generated engine_tables([] {
    return Regions{{"versions", table_of_versions()}, {"timings", table_of_timings()}};
});

} // namespace
} // namespace laglab::test
