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

TEST(Replication, AnRpcStaysBetweenItsLoginAndItsLogout) {
    EXPECT_EQ(failures_of(R"(
rpcs: {Ready: {to: server}, Bye: {to: server}}
players: {p1: {}}
network: {rtt: 100ms}
faults:
  - {drop: rpc, from: p1}
  - {drop: login, from: p1, after: 2s}
script:
  - {at: 980ms, by: p1, rpc: Bye}
  - {at: 1s, by: p1, go: offline}
  - {at: 2s, by: p1, go: online}
  - {at: 2.02s, by: p1, rpc: Ready}
expect:
  - {view: server, actor: p1, rpc: Bye, sequence: [executed]}
  - {view: server, actor: p1, rpc: Ready, sequence: [executed]}
)"),
              "");
}

TEST(Replication, AStartThatWaitsDoesNotOutliveItsGrant) {
    EXPECT_EQ(failures_of(R"(
abilities: {Burst: {policy: server-initiated}, Dash: {}}
players: {p1: {}}
network: {rtt: 100ms}
script:
  - {at: 1s, by: server, grant: Burst, to: p1}
  - {at: 1s, by: server, activate: Burst, for: p1}
  - {at: 1s, by: server, revoke: Burst, from: p1}
  - {at: 1s, by: server, grant: Dash, to: p1}
  - {at: 1s, by: server, activate: Dash, for: p1}
  - {at: 1s, by: server, revoke: Dash, from: p1}
  - {at: 9s, by: server, grant: Burst, to: p1}
  - {at: 9s, by: server, grant: Dash, to: p1}
expect:
  - {view: p1, ability: Burst, event: activated, count: 0}
  - {view: p1, ability: Dash, event: activated, count: 0}
)"),
              "");
}

TEST(Replication, OnlyWhatAClientWouldGetIsUnflushed) {
    EXPECT_EQ(failures_of(R"(
properties: {Secret: {replicate: none}}
rpcs: {Creak: {to: all, reliable: false}}
abilities: {Think: {policy: server-only}}
players: {p1: {}}
npcs: {door: {dormant: true}, gate: {dormant: true}}
script:
  - {at: 1s, by: server, set_property: Secret, value: 1, for: door}
  - {at: 1s, by: server, grant: Think, to: door}
  - {at: 1s, by: server, rpc: Creak, for: gate}
expect:
  - {finding: unflushed, actor: door, count: 0}
  - {finding: unflushed, actor: gate, count: 1}
)"),
              "");
}

TEST(Replication, ACooldownThatLosesOneStackAtATimeHasAGaugeAndIsReconciled) {
    EXPECT_EQ(failures_of(R"(
effects:
  Rest: {duration: 2s, grants_tags: [Cooldown.Leap], stacking: {limit: 3, expiry: remove-one}}
abilities: {Leap: {cooldown: Rest}}
hud: {Gauge: {remaining: Cooldown.Leap}}
players: {p1: {abilities: [Leap]}}
network: {rtt: 200ms}
rules: {fixes: [cooldown-reconciliation]}
script: [{at: 1s, by: p1, tap: Leap, every: 2s, times: 2}]
expect:
  - {view: p1, hud: Gauge, at: 1s, is: 2}
  - {view: server, ability: Leap, event: activated, count: 2}
)"),
              "");
}

TEST(Replication, GracefulEndHoldsUpNoUnreliableRpc) {
    EXPECT_EQ(failures_of(R"(
rpcs: {Ping: {to: server, reliable: false}}
abilities:
  Cast: {script: 'await(delay(is_server() and 0.9 or 0.1)) cue("Cue.Done")'}
players: {p1: {abilities: [Cast]}}
network: {rtt: 100ms}
rules: {fixes: [graceful-end]}
script:
  - {at: 0ms, by: p1, tap: Cast}
  - {at: 200ms, by: p1, rpc: Ping}
expect:
  - {view: server, ability: Cast, event: ended, between: [900ms, 1s]}
  - {view: server, actor: p1, rpc: Ping, event: executed, between: [250ms, 270ms]}
)"),
              "");
}

TEST(Replication, AReturningActorHasTheServersPropertiesAndNotifiesOnlyThen) {
    EXPECT_EQ(failures_of(R"(
properties: {Mood: {notify: add_loose_tag("Told")}, Mark: 0}
players: {p1: {position: [0, 0]}}
npcs: {wolf: {position: [10m, 0], cull_distance: 100m}}
network: {rtt: 100ms}
faults: [{drop: property, to: p1}]
script:
  - {at: 1s, by: server, teleport: [300m, 0], for: p1}
  - {at: 5.96s, by: server, set_property: Mood, value: 1, for: wolf}
  - {at: 7s, by: p1, set_property: Mark, value: 5, for: wolf}
  - {at: 8s, by: server, teleport: [0, 0], for: p1}
expect:
  - {view: p1, actor: wolf, tag: Told, at: 7s, is: false}
  - {view: p1, actor: wolf, tag: Told, is: true}
  - {view: p1, actor: wolf, property: Mark, is: 0}
)"),
              "");
}

TEST(Replication, AReturningActorAppearsWhereItIs) {
    EXPECT_EQ(failures_of(R"(
players: {p1: {position: [0, 0]}, p2: {position: [30m, 0], cull_distance: 10m}}
network: {rtt: 100ms}
script: [{at: 0s, by: p2, walk_to: [0, 0]}]
duration: 6s
expect:
  - {view: p1, avatar: p2, event: relevant, between: [3.45s, 3.45s]}
  - {view: p1, actor: p2, position: x, at: 3.45s, is: 990, within: 0.1}
)"),
              "");
}

TEST(Replication, ACulledActorKeepsItsAttributesInFullMode) {
    EXPECT_EQ(failures_of(R"(
attributes: {Stats: {Speed: 100}}
effects: {Haste: {duration: infinite, modifiers: [{attribute: Speed, add: 50}]}}
players: {p1: {position: [0, 0]}}
npcs: {wolf: {position: [10m, 0], cull_distance: 100m, replication: full, effects: [Haste]}}
script:
  - {at: 1s, by: server, teleport: [300m, 0], for: p1}
  - {at: 7s, by: server, apply: Haste, to: wolf}
  - {at: 8s, by: server, teleport: [0, 0], for: p1}
expect: [{view: p1, actor: wolf, attribute: Speed, sequence: [100, 150, 200]}]
)"),
              "");
}

TEST(Replication, AStuckCueGoesWithItsAvatar) {
    EXPECT_EQ(failures_of(R"(
attributes: {Vitals: {Health: 1}}
effects:
  Kill: {modifiers: [{attribute: Health, add: -1}]}
  Glow: {duration: infinite, cues: [Cue.Glow]}
abilities: {Shine: {script: if not is_server() then apply("Glow") end}}
death: {attribute: Health, respawn_after: 1s}
players: {p1: {abilities: [Shine], ability_system: avatar}}
network: {rtt: 100ms}
script:
  - {at: 0s, by: p1, tap: Shine}
  - {at: 1s, by: server, apply: Kill, to: p1}
duration: 3s
expect:
  - {view: p1, cue: Cue.Glow, sequence: [added, removed]}
  - {view: p1, cue: Cue.Glow, event: removed, between: [2.05s, 2.05s]}
)"),
              "");
}

TEST(Replication, ALateCopyEndsAPredictedCueEvenIfItIsInhibited) {
    EXPECT_EQ(failures_of(R"(
effects:
  Glow: {duration: 2s, cues: [Cue.Glow], ongoing: {blocked_by: [Dark]}}
abilities: {Shine: {script: 'apply("Glow", "wolf")'}}
players: {p1: {abilities: [Shine]}}
npcs: {wolf: {update_rate: 1}}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Shine}
  - {at: 120ms, by: server, add_tag: Dark, to: wolf, replicated: true}
duration: 4s
expect: [{view: p1, actor: wolf, cue: Cue.Glow, sequence: [added, removed]}]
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
