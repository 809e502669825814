#include "sim/report/text.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include <set>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

TEST(VirtualTime, OneSeedGivesOneDigestAndAnotherSeedAnother) {
    const std::string file = project_path("scenarios/network/lossy-volley.yaml");
    const sim::Scenario scenario = sim::load_scenario(file);
    const sim::Scenario loaded_again = sim::load_scenario(file);
    sim::Runner runner(scenario);
    std::set<std::uint64_t> digests;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const std::uint64_t digest = runner.run(seed).digest;
        EXPECT_EQ(sim::Runner(loaded_again).run(seed).digest, digest);
        digests.insert(digest);
    }
    EXPECT_EQ(digests.size(), 20);
}

TEST(VirtualTime, SkippingIdleFramesChangesNoDigest) {
    ASSERT_THAT(bundled_scenarios(), testing::Not(testing::IsEmpty()));
    for (const std::string& file : bundled_scenarios()) {
        for (const sim::Overrides& overrides :
             {sim::Overrides{}, sim::Overrides{.net = "bad"},
              sim::Overrides{.settings = {"rules.clocks=free"}}}) {
            const sim::Scenario scenario = sim::load_scenario(file, overrides);
            sim::Runner runner(scenario);
            const sim::Result every_frame =
                runner.run(1, {sim::VirtualOptions{.skips_idle_frames = false}});
            EXPECT_EQ(runner.run(1).digest, every_frame.digest) << file;
        }
    }
}

TEST(VirtualTime, TheLossyVolleyPassesForEverySeedOverBothProtocols) {
    const sim::Scenario scenario =
        sim::load_scenario(project_path("scenarios/network/lossy-volley.yaml"));
    sim::Runner runner(scenario);
    for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
        const net::Protocol protocol = seed % 10 == 0 ? net::Protocol::tcp : net::Protocol::udp;
        const sim::Result result = runner.run(seed, {sim::VirtualOptions{protocol}});
        ASSERT_TRUE(result.passed()) << sim::text_report(scenario, result, "");
    }
}

// Counts how often the client's keys start again from 1.
struct WrapCounter final : EventSink {
    int wraps = 0;
    std::uint16_t last = 0;

    void on_event(const Event& event) override {
        if (event.kind == EventKind::key_opened) {
            wraps += last == PredictionKey::number_max && event.key.number == 1 ? 1 : 0;
            last = event.key.number;
        }
    }
};

TEST(VirtualTime, FortyThousandActivationsGoThroughTheKeysWrapUnderLoss) {
    const sim::Scenario scenario = load_text(R"(attributes: {Weapon: {Ammo: 50000}}
effects: {Round: {modifiers: [{attribute: Ammo, add: -1}]}}
abilities: {Fire: {cost: Round, script: if commit() then cue("Cue.Muzzle") end}}
players: {p1: {abilities: [Fire]}}
network: {rtt: 100ms, jitter: 20ms, loss: 10%}
script: [{at: 0, by: p1, tap: Fire, every: 50ms, times: 40000}]
expect:
  - {view: server, ability: Fire, event: activated, count: 40000}
  - {view: p1, cue: Cue.Muzzle, event: executed, count: 40000}
  - {view: p1, attribute: Ammo, is: 10000}
  - {view: server, attribute: Ammo, is: 10000}
  - {finding: stale-key, count: 0})");
    WrapCounter counter;
    const sim::Result result = sim::Runner(scenario).run(1, {.watcher = &counter});
    EXPECT_TRUE(result.passed()) << sim::text_report(scenario, result, "");
    EXPECT_EQ(counter.wraps, 1);
}

TEST(VirtualTime, AtTheEndInputsFaultsAndTimersStopButTrafficDrains) {
    constexpr std::string_view yaml = R"(attributes: {Vitals: {Mana: 100}}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
  Brief: {duration: 600ms}
abilities: {Spark: {cost: Cost}}
players: {p1: {abilities: [Spark]}}
network: {rtt: 400ms, loss: 100%}
duration: 500ms
script:
  - {at: 0, by: server, apply: Brief, to: p1}
  - {at: 300ms, by: p1, tap: Spark, every: 200ms}
expect:
  - {view: server, attribute: Mana, is: 80}
  - {view: p1, effect: Brief, sequence: [0, 1]})";
    EXPECT_EQ(failures_of(yaml), "");
    EXPECT_GT(run_text(yaml).metrics.simulated, 900ms);
}

TEST(VirtualTime, AChangeOnAnActorsBeatIsSentInThatFrame) {
    for (const std::string rate : {"15", "30", "70"}) {
        EXPECT_EQ(failures_of(R"(effects: {Mark: {duration: infinite}}
players: {p1: }
script: [{at: 1066ms, by: server, apply: Mark, to: p1}]
expect: [{view: p1, effect: Mark, at: 1084ms, is: 1}])",
                              {.settings = {"players.p1.update_rate=" + rate}}),
                  "");
    }
}

TEST(VirtualTime, TargetDataOfManyPacketsArrivesWhole) {
    EXPECT_EQ(failures_of(R"(abilities:
  Scatter:
    script: |
      local hits = await(target_data(function()
        local list = {}
        for i = 1, 1000 do list[i] = {position = {i, -i, 0.5}} end
        return list
      end))
      for i, hit in ipairs(hits) do assert(hit.position.y == -i) end
      if #hits == 1000 then cue("Cue.Whole") end
players: {p1: {abilities: [Scatter]}}
network: {rtt: 100ms, jitter: 40ms, loss: 30%}
script: [{at: 0, by: p1, tap: Scatter}]
expect: [{view: server, cue: Cue.Whole, sequence: [executed]}])"),
              "");
}

} // namespace
} // namespace laglab::test
