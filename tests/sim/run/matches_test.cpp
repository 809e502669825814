// Whole matches of bots, over many seeds.
#include "sim/base/files/files.hpp"
#include "sim/report/text.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include <map>

namespace laglab::test {
namespace {

// For each actor and weapon: what it holds at the end, plus the shots that the server committed.
class AmmoLedger final : public EventSink {
public:
    explicit AmmoLedger(const Definitions& definitions) : definitions_(definitions) {}

    std::map<std::pair<ActorId, std::string>, float> rounds;
    std::map<EventKind, int> counts;

    void on_event(const Event& event) override {
        ++counts[event.kind];
        if (event.machine != MachineId::server || (event.kind != EventKind::ability_committed &&
                                                   event.kind != EventKind::final_attribute)) {
            return;
        }
        for (const std::string weapon : {"Pistol", "Rifle", "Shotgun"}) {
            if (event.kind == EventKind::ability_committed) {
                rounds[{event.actor, weapon}] +=
                    definitions_.abilities[AbilityId{event.subject}].name == "Fire" + weapon ? 1.0F
                                                                                             : 0;
            } else if (definitions_.attributes[AttributeId{event.subject}].name.starts_with(
                           weapon)) {
                rounds[{event.actor, weapon}] += event.value;
            }
        }
    }

private:
    const Definitions& definitions_;
};

// In parts, so that CTest can run them side by side.
class EightBots : public testing::TestWithParam<std::uint64_t> {};
constexpr std::uint64_t seeds_per_part = 20;
#ifdef NDEBUG
constexpr std::uint64_t seeds_run = seeds_per_part;
#else
constexpr std::uint64_t seeds_run = 1; // A match takes seconds under the sanitizers.
#endif

TEST_P(EightBots, EndWithNoErrorAndConserveTheirAmmo) {
    const sim::Scenario scenario =
        sim::load_scenario(project_path("scenarios/shooting/eight-bots.yaml"));
    const std::map<std::string, float> issued{{"Pistol", 60}, {"Rifle", 90}, {"Shotgun", 24}};
    sim::Runner runner(scenario);
    AmmoLedger ledger(scenario.definitions);
    for (std::uint64_t seed = GetParam(); seed < GetParam() + seeds_run; ++seed) {
        ledger.rounds.clear();
        const sim::Result result = runner.run(seed, {.watcher = &ledger});
        ASSERT_TRUE(result.passed()) << sim::text_report(scenario, result, "");
        ASSERT_EQ(ledger.rounds.size(), 8 * issued.size());
        for (const auto& [holder, rounds] : ledger.rounds) {
            ASSERT_EQ(rounds, issued.at(holder.second)) << "seed " << seed;
        }
    }
    using enum EventKind;
    for (const EventKind kind : {respawned, marker_confirmed, marker_dropped, position_corrected}) {
        EXPECT_GT(ledger.counts[kind], 0) << "the matches never came to event " << +index_of(kind);
    }
    EXPECT_EQ(ledger.counts[misconduct_refused], 0);
}

INSTANTIATE_TEST_SUITE_P(Seeds, EightBots, testing::Range<std::uint64_t>(1, 201, seeds_per_part));

TEST(Matches, BothKitsConvergeThroughLogoutsRespawnsAndAHost) {
    const sim::Scenario scenario = load_text(R"(include: [kit:shooter, kit:melee]
arena: {size: [20m, 20m], spawns: [[-5m, -5m], [5m, -5m], [5m, 5m], [-5m, 5m]]}
death: {respawn_after: 200ms, grace: 50ms}
players:
  host: {class: Soldier, host: true, bot: &gunner {strafe: true, shoot: FireRifle, use: {Dash: 20%}}}
  gunner: {class: Soldier, ability_system: avatar, update_rate: 5, bot: *gunner}
  fighter:
    count: 2
    class: Fighter
    ability_system: avatar
    bot: {chase: 100, shoot: [Slash, Jab, Cross], use: {Dash: 20%, ChargedSmash: 20%, Sprint: 30%}}
npcs: {ogre: {class: Boss}}
network: {profile: bad, loss: 15%}
duration: 8s
script:
  - {at: 1s, by: fighter1, go: offline, every: 2s}
  - {at: 1.3s, by: fighter1, go: online, every: 2s}
  - {at: 3s, by: gunner, go: offline}
  - {at: 5s, by: gunner, go: online}
expect: [{view: server, actor: fighter, misconduct: bad-key, event: refused, count: 0}])");
    sim::Runner runner(scenario);
    for (std::uint64_t seed = 1; seed <= seeds_run; ++seed) {
        const sim::Result result = runner.run(seed);
        ASSERT_TRUE(result.passed()) << sim::text_report(scenario, result, "");
        const sim::Result every_frame =
            runner.run(seed, {sim::VirtualOptions{.skips_idle_frames = false}});
        ASSERT_EQ(result.digest, every_frame.digest) << seed;
    }
}

TEST(Matches, TheArenasScenariosHoldOverTcpToo) {
    for (const char* topic : {"movement", "shooting", "projectiles", "melee", "death", "cheats"}) {
        const auto files = sim::yaml_files_under(project_path(std::string("scenarios/") + topic));
        for (const std::string& file : files.value_or(std::vector<std::string>{topic})) {
            const sim::Scenario scenario = sim::load_scenario(file);
            const sim::Result result =
                sim::Runner(scenario).run(scenario.seed, {sim::VirtualOptions{net::Protocol::tcp}});
            EXPECT_TRUE(result.passed()) << sim::text_report(scenario, result, "");
        }
    }
}

TEST(Matches, LossAndReorderingNeitherShortenADashNorLoseAReload) {
    const sim::Scenario scenario = load_text(R"(include: kit:shooter
players: {p1: {class: Soldier, attributes: {RifleMagazine: 5}}}
network: bad
script: [{at: 100ms, by: p1, tap: Dash}, {at: 1.5s, by: p1, tap: Reload}]
duration: 5s
expect:
  - {view: server, position: x, is: 600, within: 0.1}
  - {view: p1, correction: count, is: 0}
  - {view: p1, attribute: RifleMagazine, is: 30})");
    sim::Runner runner(scenario);
    for (std::uint64_t seed = 1; seed <= 10 * seeds_run; ++seed) {
        const sim::Result result = runner.run(seed);
        ASSERT_TRUE(result.passed()) << sim::text_report(scenario, result, "");
    }
}

TEST(Matches, NobodyRespawnsAliveWithoutHealth) {
    EXPECT_EQ(failures_of(R"(attributes: {Vitals: {Health: 0}}
effects:
  Birth: {modifiers: [{attribute: Health, override: 80}]}
  Doom: {modifiers: [{attribute: Health, add: -80}]}
  Curse: {duration: 1.5s, modifiers: [{attribute: Health, add: -80}]}
death: {attribute: Health, respawn_after: 1s}
players: {struck: {effects: Birth}, cursed: {effects: Birth}}
script: [{at: 1s, by: server, apply: Doom, to: struck}, {at: 1s, by: server, apply: Curse, to: cursed}]
duration: 4s
expect:
  - {view: struck, attribute: Health, sequence: [0, 80, 0, 80]}
  - {view: server, avatar: cursed, sequence: [died, respawned, died, respawned]})"),
              "");
}

TEST(Matches, BotsFollowTheSeedOfTheRun) {
    const sim::Scenario scenario = load_text(R"(players:
  p1: {bot: {strafe: true}}
  p2: {position: [500, 0]}
duration: 3s)");
    sim::Runner runner(scenario);
    EXPECT_EQ(runner.run(1).digest, runner.run(1).digest);
    EXPECT_NE(runner.run(1).digest, runner.run(2).digest);
}

} // namespace
} // namespace laglab::test
