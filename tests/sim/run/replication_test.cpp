// What scenarios/replication cannot show with one seed.
#include "tests/support/files.hpp"
#include "tests/support/watched.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;

int passes_in(const sim::Scenario& scenario, std::uint64_t seeds) {
    sim::Runner runner(scenario);
    int passes = 0;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        passes += runner.run(seed, {.explains_failure = false}).passed() ? 1 : 0;
    }
    return passes;
}

TEST(Replication, WaitApplyEndLosesItsLastStepInMostRunsOnASteadyLink) {
    const std::string yaml = R"(
abilities: {Cast: {script: 'await(delay(0.5)) if is_server() then cue("Cue.Done") end'}}
players: {p1: {abilities: [Cast]}}
network: {rtt: 100ms}
script: [{at: 1s, by: p1, tap: Cast}]
duration: 2s
expect: [{view: server, cue: Cue.Done, event: executed}]
)";
    for (const std::string rate : {"30", "60"}) {
        EXPECT_THAT(
            passes_in(load_text(yaml + "rules: {clocks: free, server_rate: " + rate + "}"), 100),
            AllOf(Ge(1), Le(40)))
            << rate;
    }
}

TEST(Replication, AClientThatBindsOnceIsNeverLocalInAboutOneLoginInTwenty) {
    const auto logins = [](const std::string& hooks) {
        return passes_in(load_text(R"(
abilities: {Jump: {}}
network: {rtt: 200ms, loss: 5%}
rules: {clocks: free}
script: [{at: 2s, by: p1, tap: Jump}]
duration: 2.1s
expect: [{view: p1, ability: Jump, event: activated}]
players: {p1: {abilities: [Jump], binds_on: )" +
                                   hooks + "}}"),
                         300);
    };
    EXPECT_THAT(300 - logins("[player-state]"), AllOf(Ge(6), Le(30)));
    EXPECT_EQ(logins("[player-state, controller]"), 300);
}

TEST(Replication, TheNotifiesOfOneUpdateRunInEitherOrder) {
    EXPECT_THAT(passes_in(load_text(R"(
properties:
  First: {notify: 'if property("Second") == 1 and not has_tag("Ran") then add_loose_tag("Won") end'}
  Second: {notify: add_loose_tag("Ran")}
players: {p1: {}}
script:
  - {at: 0ms, by: server, set_property: First, value: 1, for: p1}
  - {at: 0ms, by: server, set_property: Second, value: 1, for: p1}
expect: [{view: p1, tag: Won, is: true}]
)"),
                          40),
                AllOf(Ge(10), Le(30)));
}

TEST(Replication, OnFreeClocksAPlayerStatesUpdateComesAnywhereInItsSecond) {
    EXPECT_THAT(passes_in(load_text(R"(
effects: {Mark: {duration: infinite, grants_tags: [Marked]}}
players: {p1: {ability_system: player-state}}
rules: {clocks: free}
script: [{at: 2s, by: server, apply: Mark, to: p1}]
expect:
  - {view: p1, tag: Marked, at: 2.5s, is: true}
)"),
                          100),
                AllOf(Ge(35), Le(60)));
}

TEST(Replication, AGaugeNeverRisesUnderCooldownReconciliation) {
    const auto rises = [](const std::string& fixes) {
        const Watched run(
            sim::load_scenario(project_path("scenarios/replication/a-gauge-jumps-back.yaml"),
                               {.fixes = fixes}),
            1);
        const std::vector<float> shown = run.values_of(MachineId{1}, EventKind::hud_changed);
        EXPECT_EQ(shown.at(1), 4);
        return !std::is_sorted(shown.begin() + 1, shown.end(), std::greater());
    };
    EXPECT_TRUE(rises("none"));
    EXPECT_FALSE(rises("cooldown-reconciliation"));
}

TEST(Replication, AScriptGetsTheTimeLeftAsItsMachineBelieves) {
    EXPECT_EQ(failures_of(R"(
effects:
  Long: {duration: 3s, grants_tags: [Status.Slow]}
  Short: {duration: 1s, grants_tags: [Status.Slow.Much]}
  Curse: {duration: infinite, grants_tags: [Cursed]}
properties: {Left: {replicate: none}}
abilities:
  Ask:
    script: |
      assert(remaining("Cursed") == math.huge and remaining("Cursed", "p2") == 0)
      set_property("Left", remaining("Status"))
players: {p1: {abilities: [Ask], effects: [Long, Short, Curse]}, p2: {}}
network: {rtt: 400ms}
script: [{at: 600ms, by: p1, tap: Ask}]
expect:
  - {view: p1, property: Left, is: 2.6}
  - {view: server, actor: p1, property: Left, is: 2.2}
)"),
              "");
}

TEST(Replication, WhatCannotWorkIsRefusedWithItsPlace) {
    const std::string player = "players: {p1: {}}\n";
    EXPECT_THAT(error_of("players: {p1: {dormant: true}}"), HasSubstr("is for NPCs"));
    EXPECT_THAT(error_of(player + "npcs: {n: {ability_system: player-state}}"),
                HasSubstr("has no player state"));
    EXPECT_THAT(error_of("players: {p1: {binds_on: pawn, spawn_order: [pawn]}}"),
                HasSubstr("pawn once"));
    EXPECT_THAT(error_of(player + "hud: {Bar: {}}"), HasSubstr("attribute or remaining"));
    EXPECT_THAT(error_of(player + "rpcs: {Go: {to: all, script: 'rpc(\"Went\")'}}"),
                HasSubstr("2:35: unknown RPC 'Went'"));
    const std::string call = "\nscript: [{at: 0, by: p1, rpc: Go}]";
    EXPECT_THAT(error_of(player + "rpcs: {Go: {to: all, script: 'rpc(\"Go\")'}}" + call),
                HasSubstr("'Go' leads to calls without end"));
    EXPECT_THAT(error_of(player + "rpcs: {Go: {to: all, script: await(delay(1))}}" + call),
                HasSubstr("only be called in an ability's script"));
}

} // namespace
} // namespace laglab::test
