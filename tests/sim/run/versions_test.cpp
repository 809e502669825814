// Each switch of the table of versions, by what a player sees.
#include "tests/support/files.hpp"
#include "tests/support/watched.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

// The versions in which the scenario passes, with a space after each.
std::string versions_passing(const std::string& yaml, const std::string& more_rules = "") {
    std::string versions;
    for (const std::string_view version : engine_version_names) {
        const std::string rules = "rules: {engine: " + std::string(version) + more_rules + "}\n";
        versions += run_text(rules + yaml).passed() ? std::string(version) + " " : "";
    }
    return versions;
}

const std::string short_stab = R"(
abilities: {Stab: {owns_tags: [Attack], script: await(delay(0.1))}}
players: {p1: {abilities: [Stab]}, p2: {}}
network: {rtt: 200ms}
script: [{at: 0ms, by: p1, tap: Stab}]
)";

TEST(Versions, OwnedTagsReplicateFrom50AndEchoFrom57) {
    const std::string seen = "expect: [{view: p2, actor: p1, tag: Attack, at: 250ms, is: true}]";
    EXPECT_EQ(versions_passing(short_stab + seen), "5.0 5.1 5.2 5.3 5.4 5.5 5.6 5.7 5.8 ");
    const std::string echoed = "expect: [{view: p1, tag: Attack, at: 250ms, is: true}]";
    EXPECT_EQ(versions_passing(short_stab + echoed), "5.7 5.8 ");
    EXPECT_EQ(versions_passing(short_stab + echoed, ", replicate_owned_tags: false"), "");
    EXPECT_EQ(versions_passing(short_stab + echoed, ", echo_owned_tags: true"),
              "5.0 5.1 5.2 5.3 5.4 5.5 5.6 5.7 5.8 ");
}

TEST(Versions, TheEchoOfAnEndWipesOutTheTagOfTheNextUse) {
    EXPECT_EQ(versions_passing(R"(
abilities: {Hold: {owns_tags: [Held], script: await(input_release())}}
players: {p1: {abilities: [Hold]}}
network: {rtt: 200ms}
script:
  - {at: 0ms, by: p1, press: Hold}
  - {at: 500ms, by: p1, release: Hold}
  - {at: 600ms, by: p1, press: Hold}
  - {at: 1500ms, by: p1, release: Hold}
expect:
  - {view: p1, tag: Held, at: 750ms, is: false}
  - {view: p1, tag: Held, sequence: [false, true, false, true, false, true, false]}
)"),
              "5.7 5.8 ");
}

TEST(Versions, OnlyIn57DoesAnOldRemovalBlankANewlyPredictedTag) {
    EXPECT_EQ(versions_passing(R"(
effects: {Guard: {duration: 500ms, grants_tags: [Guarded]}}
abilities: {Raise: {script: apply("Guard")}}
players: {p1: {abilities: [Raise]}}
network: {rtt: 200ms}
script: [{at: 0ms, by: p1, tap: Raise, every: 600ms, times: 2}]
expect:
  - {view: p1, effect: Guard, at: 750ms, is: 1}
  - {view: p1, tag: Guarded, at: 750ms, is: false}
  - {view: p1, tag: Guarded, sequence: [false, true, false, true, false]}
)"),
              "5.7 ");
}

TEST(Versions, AReplicatedLooseTagReachesOthersFrom50AndTheOwnerFrom51) {
    const std::string marked = R"(
players: {p1: {}, p2: {}}
script: [{at: 0ms, by: server, add_tag: Marked, to: p1, replicated: true}]
)";
    EXPECT_EQ(versions_passing(marked + "expect: [{view: p1, tag: Marked, is: false}]"),
              "4.27 5.0 ");
    EXPECT_EQ(versions_passing(marked + "expect: [{view: p2, actor: p1, tag: Marked, is: false}]"),
              "4.27 ");
}

TEST(Versions, EverybodyKnowsWhoIsDeadInAnyOfThem) {
    EXPECT_EQ(versions_passing(R"(
attributes: {Vitals: {Health: 1}}
effects: {Kill: {modifiers: [{attribute: Health, add: -1}]}}
death: {attribute: Health, tag: Dead}
players: {p1: {}}
script: [{at: 0ms, by: server, apply: Kill, to: p1}]
expect: [{view: p1, tag: Dead, is: false}]
)"),
              "");
}

TEST(Versions, AFurtherStackIsPredictedFrom57) {
    EXPECT_EQ(versions_passing(R"(
effects: {Fury: {duration: 5s, stacking: {limit: 3}}}
abilities: {Roar: {script: apply("Fury")}}
players: {p1: {abilities: [Roar]}}
network: {rtt: 200ms}
script: [{at: 0ms, by: p1, tap: Roar, every: 1s, times: 2}]
expect:
  - {view: p1, effect: Fury, at: 0ms, is: 1}
  - {view: p1, effect: Fury, at: 1s, is: 1}
  - {view: p1, effect: Fury, at: 1.2s, is: 2}
  - {finding: unpredicted, count: 1}
)"),
              "4.27 5.0 5.1 5.2 5.3 5.4 5.5 5.6 ");
}

TEST(Versions, AHostGetsALastingCueTwiceBefore55ButNotInFullMode) {
    const auto hosting = [](const std::string& mode) {
        return R"(
effects: {Halo: {duration: 1s, cues: [Cue.Halo]}}
script: [{at: 0ms, by: server, apply: Halo, to: host}]
expect:
  - {view: host, cue: Cue.Halo, sequence: [on-active, added, on-active, removed, removed]}
  - {view: guest, actor: host, cue: Cue.Halo, sequence: [added, removed]}
players: {guest: {}, host: {host: true, replication: )" +
               mode + "}}";
    };
    EXPECT_EQ(versions_passing(hosting("mixed")), "4.27 5.0 5.1 5.2 5.3 5.4 ");
    EXPECT_EQ(versions_passing(hosting("full")), "");
}

TEST(Versions, ANonInstancedAbilityCanStartInsideItselfBefore55) {
    EXPECT_EQ(versions_passing(R"(
abilities:
  Echo:
    policy: server-only
    instancing: none
    script: if not has_tag("Inside") then add_loose_tag("Inside") activate("Echo") end
players: {p1: {abilities: [Echo]}}
script: [{at: 0ms, by: server, activate: Echo, for: p1}]
expect: [{view: server, ability: Echo, event: activated, count: 2}]
)"),
              "4.27 5.0 5.1 5.2 5.3 5.4 ");
}

TEST(Versions, AStaleKeyCanBeRejected) {
    const sim::Scenario scenario = load_text(R"(
attributes: {Vitals: {Mana: 1000}}
effects: {Sip: {modifiers: [{attribute: Mana, add: -1}]}}
abilities: {Spark: {cost: Sip}}
players: {p1: {abilities: [Spark], update_rate: 1}}
rules: {stale_keys: reject, client_rate: 500}
script: [{at: 1ms, by: p1, tap: Spark, every: 4ms, times: 140}]
)");
    const Watched run(scenario, 1);
    const std::vector<Event> swept = run.of(MachineId{1}, EventKind::key_swept);
    ASSERT_EQ(swept.size(), 11);
    EXPECT_EQ(swept[0].cause, Cause::rejection);
    EXPECT_EQ(run.values_of(MachineId{1}, EventKind::final_attribute).at(0), 860 - (140 - 32 - 11));
}

TEST(Versions, AreReadAsPeopleWriteThem) {
    const auto version_of = [](const std::string& text) {
        return load_text("players: {p1: {}}\nrules: {engine: " + text + "}")
            .definitions.rules.version;
    };
    EXPECT_EQ(version_of("5.0"), EngineVersion::v5_0);
    EXPECT_EQ(version_of("'5.4'"), EngineVersion::v5_4);
    EXPECT_EQ(version_of("4.27.2"), EngineVersion::v4_27);
    for (const std::string wrong : {"5", "4.26", "5.10", "latest"}) {
        EXPECT_THAT(error_of("players: {p1: {}}\nrules: {engine: " + wrong + "}"),
                    testing::StartsWith("2:17: unknown version of Unreal"));
    }
}

TEST(Versions, AZeroDelayCanBeMadeToWaitForAFrame) {
    const std::string yielding = R"(
abilities: {Yield: {policy: local-only, script: await(delay(0))}}
players: {p1: {abilities: [Yield]}}
script: [{at: 0ms, by: p1, tap: Yield}]
expect: [{view: p1, ability: Yield, event: ended, between: [0ms, 0ms]}]
)";
    EXPECT_TRUE(run_text(yielding).passed());
    EXPECT_FALSE(run_text(yielding + "rules: {zero_delay_waits: true}").passed());
}

} // namespace
} // namespace laglab::test
