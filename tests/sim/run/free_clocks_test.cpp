#include "sim/report/text.hpp"
#include "tests/support/files.hpp"
#include "tests/support/watched.hpp"

#include <gmock/gmock.h>

#include <set>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view free_waves = R"(rules: {clocks: free, client_rate: 50}
abilities: {Wave: {}}
players: {p1: {abilities: [Wave]}, p2: {abilities: [Wave]}}
duration: 200ms
script: [{at: 100ms, by: p1, tap: Wave}, {at: 100ms, by: p2, tap: Wave}]
)";

TEST(FreeClocks, AnInputFallsAnywhereInAFrameAndEachMachineHasItsOwn) {
    const sim::Scenario scenario = load_text(free_waves);
    std::array<int, 4> by_quarter{};
    int p1_is_first = 0;
    for (std::uint64_t seed = 1; seed <= 400; ++seed) {
        const Watched run(scenario, seed);
        const Time played = run.times_of(EventKind::ability_activated, MachineId{1}).at(0);
        ASSERT_GE(played, 100ms);
        ASSERT_LE(played, 122ms);
        ++by_quarter.at(std::min<std::size_t>(static_cast<std::size_t>((played - 100ms) / 5ms), 3));
        p1_is_first += played < run.times_of(EventKind::ability_activated, MachineId{2}).at(0);
    }
    EXPECT_THAT(by_quarter, testing::Each(testing::AllOf(testing::Gt(70), testing::Lt(130))));
    EXPECT_NEAR(p1_is_first, 200, 35);
}

TEST(FreeClocks, FollowTheSeedOfTheRunAndNotThatOfTheFile) {
    const std::string file = project_path("scenarios/network/free-clocks.yaml");
    const sim::Scenario scenario = sim::load_scenario(file);
    sim::Runner runner(scenario);
    std::set<std::uint64_t> digests;
    for (std::uint64_t seed = 1; seed <= 50; ++seed) {
        const sim::Result result = runner.run(seed);
        ASSERT_TRUE(result.passed()) << sim::text_report(scenario, result, "");
        const sim::Scenario seeded = sim::load_scenario(file, {std::to_string(seed)});
        EXPECT_EQ(sim::Runner(seeded).run(seed).digest, result.digest);
        digests.insert(result.digest);
    }
    EXPECT_EQ(digests.size(), 50);
}

TEST(FreeClocks, ARunIsInconclusiveExactlyIfAStepMissesItsLastFrame) {
    for (const auto& [verb, kind] : {std::pair("tap: Wave", EventKind::ability_activated),
                                     {"connection: vanish", EventKind::disconnected}}) {
        const sim::Scenario scenario = load_text(
            free_waves, {.settings = {std::string("script=[{at: 190ms, by: p1, ") + verb + "}]"}});
        EXPECT_THAT(scenario.warnings, testing::IsEmpty());
        std::set<bool> seen;
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            const Watched run(scenario, seed);
            const bool is_missed = run.of(MachineId{1}, kind).empty();
            EXPECT_EQ(std::ranges::count(run.result.gaps,
                                         "this step never ran, as the run ended first",
                                         &sim::Gap::missing),
                      is_missed ? 1 : 0);
            seen.insert(is_missed);
        }
        EXPECT_EQ(seen.size(), 2) << verb;
    }
}

TEST(FreeClocks, ABoundBeginsWithTheFirstFrameOfItsSpan) {
    const sim::Scenario scenario = load_text(R"(rules: {clocks: free}
effects: {Mark: {duration: infinite}}
players: {p1: }
script: [{at: 110ms, by: server, apply: Mark, to: p1}]
expect: [{view: server, effect: Mark, between: [110ms, 1s], min: 1}])");
    sim::Runner runner(scenario);
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        EXPECT_TRUE(runner.run(seed).passed()) << seed;
    }
}

TEST(FreeClocks, WarnThatAStatedPhaseDoesNothing) {
    const sim::Overrides phased{.settings = {"players.p2.phase=5ms"}};
    EXPECT_THAT(load_text(free_waves, phased).warnings,
                testing::ElementsAre(testing::HasSubstr("the seed picks each phase")));
    EXPECT_EQ(run_text(free_waves, phased).digest, run_text(free_waves).digest);
}

} // namespace
} // namespace laglab::test
