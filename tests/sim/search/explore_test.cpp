#include "sim/report/search/reports.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct Explored {
    std::vector<sim::Repro> repros;
    std::string text;
};

Explored explore_file(const std::string& file, sim::ExplorePlan plan) {
    plan.base.file = file;
    const sim::Explorer explorer(plan);
    const sim::Exploration exploration = explorer.run({});
    const sim::Repros repros = sim::make_repros(explorer, exploration, 1);
    return {repros.shrunk, sim::exploration_text(explorer, exploration, repros, {}, "laglab")};
}

Explored explore_text(std::string_view yaml, const sim::ExplorePlan& plan) {
    return explore_file(TempFolder().write("case.yaml", yaml), plan);
}

const std::string lost_hit = project_path("scenarios/search/lost-hit.yaml");

TEST(Explore, ShrinksTheLostHitToTheLeastDelayOfOnePacket) {
    const auto repros = explore_file(lost_hit, {.enumerated = 1, .tries = 0}).repros;
    ASSERT_EQ(repros.size(), 1);
    const sim::Repro& repro = repros.front();
    EXPECT_THAT(
        repro.causes,
        ElementsAre(
            "the packet with the activation of Attack that p1 sends at 500ms is 51ms late"));
    EXPECT_THAT(repro.inputs, ElementsAre("  500ms  p1  tap: Attack"));
    EXPECT_THAT(repro.text,
                HasSubstr("- {delay: activation, from: p1, ability: Attack, by: 51ms}\n"));

    const std::string file = sim::repro_file_text(repro, "a.yaml");
    EXPECT_THAT(failures_of(file), HasSubstr("observed  100"));
    EXPECT_EQ(failures_of(file, {.settings = {"faults.0.by=50ms"}}), "");
    EXPECT_EQ(failures_of(file, {.settings = {"abilities.Attack.respect_client_end=false"}}), "");
}

TEST(Explore, MeasuresTheChanceUnderTheSettingsThatItGives) {
    const sim::Repro repro = explore_file(lost_hit, {.enumerated = 1, .tries = 0}).repros.at(0);
    EXPECT_THAT(repro.emulation.consoles.at(1).commands,
                ElementsAre("NetEmulation.Off", "NetEmulation.PktLagMin 50",
                            "NetEmulation.PktLagMax 203", "NetEmulation.PktIncomingLagMin 50",
                            "NetEmulation.PktIncomingLagMax 50"));
    const sim::Scenario emulating =
        load_text(repro.text, {.net = "up.delay=126.5ms,up.jitter=76.5ms,down.delay=50ms",
                               .settings = {"faults=[]", "rules.clocks=free"}});
    sim::Runner runner(emulating);
    std::uint64_t hits = 0;
    for (std::uint64_t seed = 1; seed <= repro.emulation.tries; ++seed) {
        hits += runner.run(seed, {.explains_failure = false}).passed() ? 0U : 1U;
    }
    EXPECT_EQ(repro.emulation.hits, hits);
    EXPECT_GT(hits, 0);
}

TEST(Explore, TakesTwoExpectationsThatAlwaysFailTogetherForOneFailure) {
    const auto repros = explore_file(project_path("scenarios/search/shot-after-reload.yaml"),
                                     {.enumerated = 1, .tries = 0})
                            .repros;
    ASSERT_EQ(repros.size(), 1);
    EXPECT_THAT(repros[0].causes,
                ElementsAre(EndsWith("Reload that p1 sends at 0ms is 17ms late")));
    EXPECT_THAT(repros[0].inputs,
                ElementsAre("    0ms  p1  tap: Reload", "  1.55s  p1  tap: Fire"));
    EXPECT_EQ(repros[0].companions.size(), 1);
}

TEST(Explore, TurnsTheBadLuckOfALinkIntoOneAimedFault) {
    const auto repros =
        explore_file(lost_hit, {.base = {"", {.net = "bad"}}, .faults = 0, .tries = 100}).repros;
    ASSERT_EQ(repros.size(), 1);
    EXPECT_THAT(repros[0].causes, ElementsAre(HasSubstr("activation of Attack")));
    EXPECT_THAT(repros[0].text, HasSubstr("network: {rtt: 300ms}\n"));
}

constexpr std::string_view wave = R"(
abilities: {Wave: {}}
players: {p1: {abilities: [Wave]}}
network: {rtt: 100ms}
rules: {server_rate: 10, client_rate: 10, clocks: aligned}
duration: 1500ms
script: [{at: 0, by: p1, tap: Wave}]
expect: [{view: server, actor: p1, ability: Wave, event: activated, between: [0, 650ms], count: 1}]
)";

TEST(Explore, SaysWhatItCoveredAndFindsWhatNeedsMoreFaults) {
    const Explored few = explore_text(wave, {.faults = 1, .delay_max = 100ms, .tries = 10});
    EXPECT_THAT(few.repros, IsEmpty());
    EXPECT_THAT(few.text, AllOf(HasSubstr("all 6 schedules of 1 fault pass\n"),
                                HasSubstr("10 random tries of up to 1 fault: all pass\n")));

    const auto repros =
        explore_text(wave, {.faults = 6, .enumerated = 0, .delay_max = 100ms, .tries = 100}).repros;
    ASSERT_EQ(repros.size(), 1);
    EXPECT_EQ(repros[0].fault_count, 2);
    EXPECT_THAT(repros[0].causes.at(0), EndsWith("at 0ms is lost"));
}

TEST(Explore, DoesNotClaimWhatItWasStoppedBefore) {
    const sim::Explorer explorer({.base = {lost_hit, {.settings = {"expect=[]"}}}});
    const auto text_after = [&](int units) {
        const sim::Exploration exploration =
            explorer.run({.is_interrupted = [&] { return units <= 0; },
                          .on_progress = [&](double) { --units; }});
        return sim::exploration_text(explorer, exploration, {}, {}, "laglab");
    };
    EXPECT_THAT(text_after(11),
                AllOf(testing::StartsWith("INCONCLUSIVE"),
                      HasSubstr("only 10 of the 78 schedules of 1 fault were tried: all pass"),
                      HasSubstr("no schedule of 2 faults was tried"),
                      HasSubstr("no random try was made")));
    EXPECT_THAT(text_after(80), AllOf(HasSubstr("all 78 schedules of 1 fault pass"),
                                      HasSubstr("of the 3,005 schedules of 2 faults were tried")));
}

TEST(Explore, KeepsTheStepsOfAnExpectationThatFailsOnAnyNetwork) {
    const Explored found = explore_file(
        lost_hit, {.base = {"", {.settings = {"expect.0.is=60"}}}, .faults = 0, .tries = 0});
    EXPECT_THAT(found.text, HasSubstr("it fails as it is"));
    EXPECT_EQ(found.repros.at(0).inputs.size(), 2);
}

TEST(Explore, MashingFindsAScriptErrorAndExcusesTheScriptsExpectations) {
    const auto repros = explore_text(R"(
abilities:
  Crouch: {owns_tags: [Low], script: await(input_release())}
  Jump: {script: if has_tag("Low") then error("stuck") end}
  Wave: {}
players: {p1: {abilities: [Crouch, Jump, Wave]}}
expect: [{view: p1, ability: Wave, event: activated, count: 0}]
)",
                                     {.faults = 1, .tries = 40, .mashes = true})
                            .repros;
    ASSERT_EQ(repros.size(), 1);
    EXPECT_THAT(repros[0].inputs, ElementsAre(EndsWith("Crouch"), EndsWith("Jump")));
    EXPECT_EQ(repros[0].fault_count, 0);
    EXPECT_THAT(error_of(repros[0].text), HasSubstr("stuck"));
}

constexpr std::string_view just_in_time = R"(
abilities: {Wave: {}, Bow: {}}
players: {p1: {abilities: [Wave, Bow]}}
network: {rtt: 60ms}
rules: {clocks: aligned}
script: [{at: 100ms, by: p1, tap: Wave}, {at: 500ms, by: p1, tap: Bow}]
expect: [{view: server, actor: p1, ability: Wave, event: activated, between: [0, 134ms], count: 1}]
)";

TEST(Explore, KeepsOnlyTheShiftsThatMatter) {
    EXPECT_THAT(explore_text(just_in_time, {.faults = 0, .tries = 20}).repros, IsEmpty());
    const sim::Repro shifted =
        explore_text(just_in_time, {.faults = 0, .tries = 20, .input_shift_max = 50ms})
            .repros.at(0);
    EXPECT_THAT(shifted.inputs, ElementsAre(Not(HasSubstr("100ms")), HasSubstr("500ms")));
    const sim::Repro phased =
        explore_text(just_in_time, {.faults = 0, .tries = 20, .shifts_phases = true}).repros.at(0);
    EXPECT_THAT(phased.causes, ElementsAre(HasSubstr("the frames of p1 begin")));
    EXPECT_NE(failures_of(phased.text), "");
}

TEST(Explore, CutsRepetitionsAndTheScenariosOwnFaultsForAFinding) {
    const sim::Repro repro = explore_text(R"(
effects: {Daze: {duration: 100ms, grants_tags: [Dazed]}}
abilities:
  Shout:
    respect_client_end: false
    script: if is_server() and has_tag("Dazed") then await(event("Never")) end
players: {p1: {abilities: [Shout]}}
network: {rtt: 20ms}
faults: [{duplicate: any, from: p1, times: all}]
script:
  - {at: 0, by: p1, tap: Shout, every: 200ms, times: 20}
  - {at: 1350ms, by: server, apply: Daze, to: p1}
)",
                                          {.faults = 0, .tries = 0})
                                 .repros.at(0);
    EXPECT_EQ(repro.symptoms.at(0).first.kind, "stuck-ability");
    EXPECT_THAT(repro.inputs,
                ElementsAre("  1.35s  server  apply: Daze, to: p1", "   1.4s  p1  tap: Shout"));
    EXPECT_EQ(repro.fault_count, 0);
}

} // namespace
} // namespace laglab::test
