// What each fix promises, over many networks. CTest also runs each file of scenarios/fixes as it
// is.
#include "tests/sim/run/fixes/showcase.hpp"

namespace laglab::test {
namespace {

using namespace std::chrono_literals;
using testing::AnyOf;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr MachineId on_server = MachineId::server;
constexpr MachineId on_owner{1};

sim::Scenario showcase(Fix fix, const sim::Overrides& overrides) {
    return sim::load_scenario(showcase_file(fix), overrides);
}

sim::Result run_showcase(Fix fix, const sim::Overrides& overrides) {
    return Watched(showcase(fix, overrides), 1).result;
}

std::string all_but(Fix fix) {
    std::string names = "none";
    for (const std::string_view name : fix_names) {
        names += name == sim::name_of(fix) ? "" : "," + std::string(name);
    }
    return names;
}

class EachFix : public testing::TestWithParam<std::string_view> {
public:
    const Fix fix = static_cast<Fix>(std::ranges::find(fix_names, GetParam()) - fix_names.begin());
};

TEST_P(EachFix, CuresWhatNoOtherDoes) {
    EXPECT_FALSE(run_showcase(fix, {.fixes = "none"}).passed());
    EXPECT_FALSE(run_showcase(fix, {.fixes = all_but(fix)}).passed());
    EXPECT_TRUE(run_showcase(fix, {.fixes = std::string(GetParam())}).passed());
    EXPECT_TRUE(run_showcase(fix, {.fixes = "all"}).passed());
}

// Each showcase's promise, with room for the frames that it has to wait for. In the order of Fix.
constexpr auto promises_on_free_clocks = std::to_array<std::string_view>({
    "{view: server, ability: Fire, event: committed, count: {min: 19, max: 20}}, {view: p1, "
    "ability: Fire, event: rejected, count: 0}",
    "{view: p1, attribute: Speed, at: 519ms, is: 600}, {view: p1, cue: Cue.Frost, sequence: "
    "[added, removed]}, {view: p2, effect: Slow, min: 2, between: [800ms, 2s]}, {view: p2, cue: "
    "Cue.Frost, sequence: [added, removed, added, removed]}",
    "{view: server, attribute: Mana, sequence: [100]}, {view: p1, attribute: Mana, at: 380ms, is: "
    "100}",
    "{finding: flicker, count: 0}, {figure: correction-size, view: p1, max: 0}, {view: p1, "
    "attribute: Ammo, min: 40}",
    "{view: p1, attribute: Stamina, at: 119ms, is: 95}, {view: p1, attribute: Stamina, notified: "
    "[95, 90, 85, 80, 75]}, {view: p1, cue: Cue.Puff, event: executed, count: 5}",
    "{view: p1, projectile: Rocket, at: 119ms, is: 1}, {view: p1, projectile: Rocket, sequence: "
    "[0, 1, 0, 1, 0]}, {view: p2, attribute: Health, sequence: [100, 70]}",
    "{view: p1, attribute: Mana, at: 338ms, is: 90}, {view: p1, attribute: Mana, sequence: [100, "
    "90]}, {view: p1, cue: Cue.Spark, sequence: [executed]}",
    "{view: server, tag: Status.Guarded, at: 1.4s, is: true}, {view: server, tag: Status.Guarded, "
    "at: 1.6s, is: false}",
    "{view: server, actor: dummy, attribute: Health, sequence: [100, 70]}, {view: server, actor: "
    "p1, ability: Attack, sequence: [activated, ended, activated, cancelled]}",
    "{view: server, ability: Wave, event: activated, between: [1.1s, 1.225s], count: 1}",
});

TEST_P(EachFix, KeepsItsPromiseOnFreeClocks) {
    const auto passes = [&](const std::string& fixes) {
        const std::string promise(promises_on_free_clocks.at(index_of(fix)));
        const sim::Scenario scenario = showcase(
            fix, {.fixes = fixes, .settings = {"rules.clocks=free", "expect=[" + promise + "]"}});
        int count = 0;
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            count += Watched(scenario, seed).result.passed() ? 1 : 0;
        }
        return count;
    };
    EXPECT_LE(passes("none"), 1); // A random link may spare a run.
    EXPECT_EQ(passes(std::string(GetParam())), 20);
    EXPECT_EQ(passes("all"), 20);
}

INSTANTIATE_TEST_SUITE_P(Fixes, EachFix, testing::ValuesIn(fix_names));

TEST(Fixes, AFindingNamesTheFixThatCuresIt) {
    for (const std::string pitfall : {"cooldown-lag", "unpredicted", "orphaned-chain", "stale-key",
                                      "flicker", "double-spawn", "outside-window", "cut-short"}) {
        const std::string file = project_path("scenarios/pitfalls/" + pitfall + ".yaml");
        const sim::Result stock = Watched(sim::load_scenario(file), 1).result;
        ASSERT_EQ(stock.findings.size(), 1) << pitfall;
        ASSERT_TRUE(stock.findings[0].fix) << pitfall;
        const sim::Scenario fixed =
            sim::load_scenario(file, {.fixes = std::string(sim::name_of(*stock.findings[0].fix))});
        EXPECT_THAT(findings_in(fixed, Watched(fixed, 1).result), IsEmpty()) << pitfall;
    }
}

TEST(CooldownReconciliation, GivesTheSameFireRateAtAnyPing) {
    for (int rtt = 0; rtt <= 400; rtt += 25) {
        const Watched run(
            showcase(Fix::cooldown_reconciliation, {.net = "rtt=" + std::to_string(rtt) + "ms"}),
            1);
        EXPECT_THAT(run.of(on_server, EventKind::ability_committed).size(), AnyOf(19, 20)) << rtt;
        EXPECT_THAT(run.of(on_owner, EventKind::ability_rejected), IsEmpty()) << rtt;
    }
}

TEST(CooldownReconciliation, RejectsUnderOneShotInAHundredWithJitterAndLoss) {
    for (const std::string rtt : {"0ms", "200ms", "400ms"}) {
        const sim::Scenario scenario =
            showcase(Fix::cooldown_reconciliation, {.net = "jitter=30ms,loss=2%,rtt=" + rtt});
        std::size_t shots = 0;
        std::size_t rejected = 0;
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            const Watched run(scenario, seed);
            shots += run.of(on_owner, EventKind::ability_activated).size();
            rejected += run.of(on_owner, EventKind::ability_rejected).size();
        }
        EXPECT_GE(shots, 19 * 20) << rtt;
        EXPECT_LT(rejected * 100, shots) << rtt;
    }
}

TEST(CooldownReconciliation, GivesACheaterTheSlackOnceAndNoMore) {
    const sim::Scenario scenario =
        showcase(Fix::cooldown_reconciliation,
                 {.settings = {"script=[{at: 0ms, by: p1, cheat: skip-checks}, "
                               "{at: 0ms, by: p1, tap: Fire, every: 40ms, times: 250}]"}});
    const std::vector<Event> shots =
        Watched(scenario, 1).of(on_server, EventKind::ability_committed);
    ASSERT_EQ(shots.size(), 22);
    for (std::size_t count = 0; count < shots.size(); ++count) {
        EXPECT_GE(shots[count].time - shots[0].time + 600ms, 500ms * count);
    }
}

TEST(AtomicReconcile, ABarThatOnlyFallsOnTheServerOnlyFallsOnItsOwner) {
    const auto rises_on = [](const std::string& fixes) {
        const sim::Scenario scenario = showcase(Fix::atomic_reconcile, {.fixes = fixes});
        int runs = 0;
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            const std::vector<float> ammo =
                Watched(scenario, seed).values_of(on_owner, EventKind::attribute_changed);
            runs += std::ranges::is_sorted(ammo, std::greater()) && ammo.back() == 40 ? 0 : 1;
        }
        return runs;
    };
    EXPECT_EQ(rises_on("none"), 20);
    EXPECT_EQ(rises_on("atomic-reconcile"), 0);
}

TEST(PredictedPeriodic, EachTickShowsOnceOnABadNetwork) {
    const sim::Scenario scenario =
        showcase(Fix::predicted_periodic, {.net = "rtt=200ms,jitter=50ms,loss=10%",
                                           .fixes = "predicted-periodic,atomic-reconcile"});
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        const Watched run(scenario, seed);
        EXPECT_THAT(run.values_of(on_owner, EventKind::attribute_changed),
                    ElementsAre(100, 95, 90, 85, 80, 75))
            << seed;
        EXPECT_EQ(run.of(on_owner, EventKind::cue_executed).size(), 5) << seed;
    }
}

// The owner cannot know of the removal for half a round trip, and its clock is ahead by the rest.
TEST(PredictedPeriodic, TicksPastARemovalByTheServerAreTakenBack) {
    const Watched run(showcase(Fix::predicted_periodic,
                               {.settings = {"script=[{at: 100ms, by: p1, tap: Rush}, "
                                             "{at: 650ms, by: server, remove: Drain, from: p1}]"}}),
                      1);
    EXPECT_THAT(run.values_of(on_server, EventKind::attribute_changed), ElementsAre(100, 95, 90));
    EXPECT_THAT(run.values_of(on_owner, EventKind::attribute_changed),
                ElementsAre(100, 95, 90, 85, 90));
}

TEST(Fixes, ARocketThatIsStillFlyingAfterAReconnectIsNoDoubleSpawn) {
    const sim::Scenario scenario = showcase(
        Fix::predicted_projectiles, {.settings = {"script=[{at: 100ms, by: p1, tap: Launch}, "
                                                  "{at: 400ms, by: p1, connection: reconnect}]"}});
    const Watched run(scenario, 1);
    EXPECT_EQ(run.of(on_owner, EventKind::projectile_spawned).size(), 2);
    EXPECT_THAT(findings_in(scenario, run.result), IsEmpty());
}

TEST(TimerWindows, TheOwnerSendsNothingMore) {
    const auto sent_up = [](const std::string& fixes) {
        std::vector<std::tuple<Time, int, float>> messages;
        for (const Event& event : Watched(showcase(Fix::timer_windows, {.fixes = fixes}), 1)
                                      .of(on_owner, EventKind::packet_carried)) {
            messages.emplace_back(event.time, event.reason, event.value);
        }
        return messages;
    };
    EXPECT_EQ(sent_up("timer-windows").size(), 2);
    EXPECT_EQ(sent_up("timer-windows"), sent_up("none"));
}

TEST(WaitTimeouts, TargetDataThatIsWithheldEndsTheAbilityButAimingMayTakeLong) {
    EXPECT_EQ(failures_of(R"(
rules: {fixes: [wait-timeouts], wait_limit: 500ms}
abilities:
  Shoot:
    respect_client_end: false
    script: await(target_data(function() return {} end))
  Aim: {script: await(confirm_or_cancel())}
players: {p1: {abilities: [Shoot, Aim]}}
script:
  - {at: 0ms, by: p1, cheat: withhold-targets}
  - {at: 100ms, by: p1, tap: Shoot}
  - {at: 100ms, by: p1, tap: Aim}
  - {at: 3s, by: p1, confirm: Aim}
expect:
  - {view: server, ability: Shoot, event: cancelled, between: [600ms, 700ms]}
  - {view: server, ability: Aim, sequence: [activated, ended]}
)"),
              "");
}

TEST(GracefulEnd, NoLossOrJitterCostsTheHit) {
    const auto hits_lost = [](const std::string& fixes) {
        const sim::Scenario scenario =
            sim::load_scenario(project_path("scenarios/search/lost-hit.yaml"),
                               {.net = "rtt=100ms,jitter=60ms,loss=10%", .fixes = fixes});
        int lost = 0;
        for (std::uint64_t seed = 1; seed <= 100; ++seed) {
            lost += Watched(scenario, seed).result.passed() ? 0 : 1;
        }
        return lost;
    };
    EXPECT_GT(hits_lost("none"), 10);
    EXPECT_EQ(hits_lost("graceful-end"), 0);
}

TEST(RedundantSends, NinetyNineActivationsInAHundredArriveWithin100ms) {
    const auto share_late = [](const std::string& fixes) {
        const Watched run(
            showcase(Fix::redundant_sends,
                     {.net = "rtt=100ms,loss=5%",
                      .fixes = fixes,
                      .settings = {"faults=[]", "script.0.times=1000", "script.0.every=117ms"}}),
            1);
        const std::vector<Event> sent = run.of(on_owner, EventKind::ability_activated);
        const std::vector<Event> arrived = run.of(on_server, EventKind::ability_activated);
        double late = 0;
        for (std::size_t index = 0; index < 1000; ++index) {
            late += arrived.at(index).time - sent.at(index).time > 100ms ? 1 : 0;
        }
        return late / 1000;
    };
    EXPECT_GT(share_late("none"), 0.03);
    EXPECT_LT(share_late("redundant-sends"), 0.01);
}

} // namespace
} // namespace laglab::test
