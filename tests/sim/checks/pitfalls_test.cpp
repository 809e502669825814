// The catalogue plants each kind of finding. These are the cases that come close to one.
#include "sim/base/files/files.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::vector<std::string> findings_of(const sim::Scenario& scenario) {
    return findings_in(scenario, sim::Runner(scenario).run(scenario.seed));
}

TEST(Pitfalls, EachKindHasAScenarioWithTheBugAndACleanTwin) {
    for (const sim::FindingKindInfo& kind : sim::finding_kinds()) {
        const std::string name(kind.name);
        if (name == "leaked-prediction") {
            continue; // No author can cause it. PlantedBug does.
        }
        const std::string stem = project_path("scenarios/pitfalls/" + name);
        EXPECT_THAT(findings_of(sim::load_scenario(stem + ".yaml")),
                    Contains(StartsWith(name + " on")));
        const sim::Scenario cured = sim::load_scenario(stem + "-cured.yaml");
        EXPECT_THAT(findings_of(cured), IsEmpty()) << name;
        EXPECT_THAT(cured.warnings, IsEmpty()) << name;
    }
}

// One ability, tapped at 100 ms. `more` may add sections.
std::vector<std::string> findings_with(const std::string& ability, const std::string& steps = "",
                                       const std::string& more = "") {
    return findings_of(load_text(R"(attributes: {Vitals: {Mana: 100}}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
  Stun: {duration: 1s, grants_tags: [Stunned]}
  Rest: {duration: 1s, grants_tags: [Resting]}
  Harm: {execution: 'modify("Mana", -5)'}
  Ward: {duration: infinite, immune_to: [Resting]}
abilities:
  Other: {triggers: [{event: Go}]}
  Chime: {script: await(delay(0.5)) send_event("Ding")}
  Local: {policy: local-only, script: await(delay(1))}
  Tested: )" + ability + R"(
players: {p1: {abilities: [Tested, Other, Local, Chime]}}
npcs: {dummy: }
network: {rtt: 200ms}
script: [{at: 100ms, by: p1, tap: Tested})" +
                                 steps + "]\n" + more));
}

const char* const secret_stun = ", {at: 50ms, by: server, apply: Stun, to: p1}";

TEST(NearMiss, AnOrdinaryRejectionIsNoFinding) {
    EXPECT_THAT(
        findings_with(
            "{cost: Cost, cooldown: Rest, blocked_by: Stunned, script: commit() cue('Flash')}",
            secret_stun),
        IsEmpty());
}

TEST(NearMiss, ARejectionThatItsCatchUpOvertakesIsNoFlicker) {
    EXPECT_THAT(
        findings_with("{cost: Cost, blocked_by: Stunned}",
                      secret_stun + std::string(", {at: 900ms, by: server, apply: Cost, to: p1}"),
                      "faults: {drop: verdict, to: p1}"),
        IsEmpty());
}

TEST(NearMiss, ALoopThatTheServerRunsOnceMoreIsNoDoubleCommit) {
    EXPECT_THAT(findings_with("{script: 'while true do commit() await(delay(0.05)) end'}",
                              ", {at: 500ms, by: p1, cancel: Tested}",
                              "faults: {delay: end, from: p1, by: 150ms}"),
                IsEmpty());
    EXPECT_THAT(findings_with("{script: if is_server() then commit() end}"), IsEmpty());
    EXPECT_THAT(findings_with("{script: 'for _ = 1, is_server() and 2 or 1 do commit() end'}"),
                ElementsAre("double-commit on server"));
}

TEST(NearMiss, ACommitThatTheOwnersCancelCameTooLateForIsNoDoubleCommit) {
    const std::string cancel = ", {at: 350ms, by: p1, cancel: Tested}";
    const std::string late_end = "faults: {delay: end, from: p1, by: 150ms}";
    EXPECT_THAT(
        findings_with(
            "\n    script: |\n      commit() await(delay(0.3))\n      commit() await(delay(1))",
            cancel, late_end),
        IsEmpty());
    EXPECT_THAT(findings_with("\n    script: |\n      commit() await(delay(0.1))\n      if "
                              "is_server() then commit() end await(delay(1))",
                              cancel, late_end),
                ElementsAre("double-commit on server"));
}

TEST(NearMiss, AWaitThatOnlyTheEndOfTheRunStopsIsNeitherStuckNorCutShort) {
    EXPECT_THAT(findings_with("{respect_client_end: false, script: await(event('Ding'))}",
                              ", {at: 100ms, by: p1, tap: Chime}", "duration: 650ms"),
                IsEmpty());
}

TEST(NearMiss, ALooseTagThatIsGoneBeforeTheRejectionIsNoFinding) {
    EXPECT_THAT(findings_with("{blocked_by: Stunned, script: add_loose_tag('Busy') "
                              "await(delay(0.1)) remove_loose_tag('Busy')}",
                              secret_stun),
                IsEmpty());
    EXPECT_THAT(
        findings_with(
            "{requires: Ready}",
            ", {at: 0, by: p1, add_tag: Ready}, {at: 0, by: server, add_tag: Ready, to: p1}"),
        IsEmpty());
    EXPECT_THAT(findings_with("{requires: Ready}", ", {at: 0, by: p1, add_tag: Ready}"),
                ElementsAre("loose-tag on server"));
}

TEST(NearMiss, AChainIsOrphanedOnlyIfItsParentIsRejected) {
    EXPECT_THAT(findings_with("{script: send_event('Go')}"), IsEmpty());
    EXPECT_THAT(findings_with("{blocked_by: Stunned, script: send_event('Go')}", secret_stun),
                ElementsAre("orphaned-chain on p1"));
    EXPECT_THAT(findings_with("{script: activate('Other') activate('Local')}"), IsEmpty());
    EXPECT_THAT(findings_with("{blocked_by: Stunned, script: activate('Local')}", secret_stun),
                ElementsAre("orphaned-chain on p1"));
}

TEST(NearMiss, AnAbilityThatCanStillEndIsNotStuck) {
    for (const std::string wait :
         {"delay(60)", "input_press()", "event('Never')", "tag_added('Stunned')"}) {
        EXPECT_THAT(findings_with("{script: await(" + wait + ")}"), IsEmpty()) << wait;
    }
    EXPECT_THAT(findings_with("{script: await(owner_call('Never'))}"),
                ElementsAre("stuck-ability on server"));
    EXPECT_THAT(findings_with("{policy: server-only, script: await(input_press())}"),
                ElementsAre("stuck-ability on server"));
}

TEST(NearMiss, DamageThatIsLeftToTheServerIsNoFinding) {
    EXPECT_THAT(findings_with(R"({script: 'apply("Harm", "dummy")'})"), IsEmpty());
    EXPECT_THAT(findings_with("{script: apply('Harm')}"), ElementsAre("unpredicted on p1"));
}

TEST(NearMiss, AnEndThatCutsOnlyTheLastWaitShortIsNoFinding) {
    const std::string late_start = "faults: {delay: activation, from: p1, by: 80ms}";
    EXPECT_THAT(findings_with("{script: commit() await(delay(0.5))}", "", late_start), IsEmpty());
    EXPECT_THAT(findings_with("{script: await(delay(0.5)) end_ability()}", "", late_start),
                IsEmpty());
    EXPECT_THAT(findings_with("{script: await(delay(0.5)) commit()}", "", late_start),
                ElementsAre("cut-short on server"));
}

TEST(NearMiss, AnEffectThatTheServerBlocksIsNotOneSided) {
    EXPECT_THAT(
        findings_with("{script: apply('Rest')}", ", {at: 50ms, by: server, apply: Ward, to: p1}"),
        IsEmpty());
}

TEST(NearMiss, ACueThatTheLinkLosesIsNoFinding) {
    EXPECT_THAT(findings_with("{policy: server-only, script: cue('Flash')}", "",
                              "faults: {drop: cue, to: p1}"),
                IsEmpty());
}

TEST(NearMiss, APressDuringTheCooldownItselfIsNoLag) {
    EXPECT_THAT(findings_with(R"({cooldown: Rest, script: 'apply("Rest", {duration = 3})'})",
                              ", {at: 2s, by: p1, tap: Tested}"),
                IsEmpty());
    EXPECT_THAT(
        findings_with("{cooldown: Rest}",
                      ", {at: 1080ms, by: p1, tap: Tested}, {at: 1400ms, by: p1, tap: Tested}"),
        IsEmpty());
    EXPECT_THAT(findings_with("{cooldown: Rest}", ", {at: 1100ms, by: p1, tap: Tested}"),
                ElementsAre("cooldown-lag on p1"));
}

TEST(NearMiss, AValueThatTheServerChangesInTheSameUpdateIsNoFlicker) {
    EXPECT_THAT(
        findings_with("{cost: Cost}",
                      ", {at: 200ms, by: server, apply: Cost, to: p1, every: 100ms, times: 2}"),
        IsEmpty());
}

TEST(Contradictions, EachIsAWarningAtItsSetting) {
    const auto warnings_of = [](const std::string& ability) {
        return load_text("effects: {Drain: {duration: 1s, period: 1s}}\nabilities: {A: " + ability +
                         "}")
            .warnings;
    };
    for (const auto& [ability, warning] : std::vector<std::pair<std::string, std::string>>{
             {"{security: server-only}", "2:27: warning: a predicted ability starts on the client"},
             {"{security: server-only-termination}", "the server's goes on"},
             {"{policy: local-only, security: server-only}", "secures nothing"},
             {"{policy: server-only, respect_client_end: false}", "no other end"},
             {"{policy: server-only, retry_while_held: true}", "asks in every frame"},
             {"{cost: Drain}", "a periodic effect is not predicted"},
             {"{requires: Stance.Low, blocked_by: Stance}", "it can never start"}}) {
        EXPECT_THAT(warnings_of(ability), ElementsAre(HasSubstr(warning)));
    }
    EXPECT_THAT(warnings_of("{policy: server-initiated, security: server-only}"), IsEmpty());
    EXPECT_THAT(warnings_of("{requires: Stance, blocked_by: Stance.Low}"), IsEmpty());
    EXPECT_THAT(load_text("include: [kit:shooter, kit:melee]").warnings, IsEmpty());
}

} // namespace
} // namespace laglab::test
