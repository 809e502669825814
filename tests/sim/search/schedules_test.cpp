#include "sim/search/schedules.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include <set>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;
using sim::FaultRule;

constexpr std::string_view one_spark = R"(
attributes: {Vitals: {Mana: 100}}
effects: {Cost: {modifiers: [{attribute: Mana, add: -10}]}}
abilities:
  Spark:
    script: |
      await(delay(0.1))
      if is_server() then apply("Cost") end
      await(delay(0.05))
players: {p1: {abilities: [Spark]}}
network: {rtt: 80ms}
rules: {server_rate: 20, client_rate: 20}
duration: 900ms
script: [{at: 0, by: p1, tap: Spark}]
)";

// All that the game did, frame by frame.
class Gameplay final : public EventSink {
public:
    using Outcome = std::multiset<std::tuple<Time, MachineId, EventKind, float>>;

    void on_event(const Event& event) override {
        const bool is_final = group_of(event.kind) == EventGroup::final;
        if (group_of(event.kind) != EventGroup::traffic) {
            outcome.emplace(is_final ? Time{} : event.time, event.machine, event.kind, event.value);
        }
    }

    Outcome outcome;
};

class Enumeration : public testing::Test {
public:
    static constexpr Duration delay_max = 100ms;
    static constexpr std::uint64_t packets_max = 6; // Of one direction.

    const sim::Scenario scenario = load_text(one_spark);
    sim::TrialRunner trial_runner{scenario};
    const sim::Schedules schedules{scenario, delay_max};
    const std::vector<sim::Schedules::Choice> firsts =
        schedules.first_faults(trial_runner.run({1}));

    Gameplay::Outcome outcome_of(const std::vector<FaultRule>& faults) {
        Gameplay gameplay;
        trial_runner.run({1, faults}, &gameplay);
        return gameplay.outcome;
    }

    // Aimed by counting packets, with no look at any run, and at delays finer than a frame.
    static std::vector<FaultRule> every_fault() {
        std::vector<FaultRule> faults;
        for (const auto& [from, to] :
             {std::pair(MachineId{1}, MachineId::server), {MachineId::server, MachineId{1}}}) {
            for (std::uint64_t nth = 1; nth <= packets_max; ++nth) {
                FaultRule fault{
                    .from = from, .to = to, .kinds = net::MessageKinds().set(), .nth = nth};
                for (const auto action : {FaultRule::Action::drop, FaultRule::Action::duplicate}) {
                    faults.emplace_back(fault).action = action;
                }
                fault.action = FaultRule::Action::delay;
                for (fault.by = 25ms; fault.by <= delay_max; fault.by += 25ms) {
                    faults.push_back(fault);
                }
            }
        }
        return faults;
    }
};

TEST_F(Enumeration, ReachesTheSameOutcomesAsBruteForce) {
    std::set<Gameplay::Outcome> pruned{outcome_of({})};
    std::size_t pruned_runs = 0;
    for (const std::size_t size : {1U, 2U}) {
        for (const auto& first : firsts) {
            schedules.walk(
                trial_runner, first, size,
                [&](const sim::Trial& trial, const sim::TrialResult& probe, auto) {
                    for (const MachineId sender : {MachineId::server, MachineId{1}}) {
                        EXPECT_TRUE(size == 2 ||
                                    std::cmp_less_equal(std::ranges::count(probe.packets, sender,
                                                                           &sim::SentPacket::from),
                                                        packets_max));
                    }
                    pruned.insert(outcome_of(trial.faults));
                    return ++pruned_runs > 0;
                });
        }
    }

    std::set<Gameplay::Outcome> brute;
    std::size_t brute_runs = 0;
    const std::vector<FaultRule> faults = every_fault();
    for (std::size_t one = 0; one < faults.size(); ++one) {
        brute.insert(outcome_of({faults[one]}));
        for (std::size_t other = 0; other < one; ++other) {
            if (faults[one].from != faults[other].from || faults[one].nth != faults[other].nth) {
                brute.insert(outcome_of({faults[one], faults[other]}));
                ++brute_runs;
            }
        }
    }
    EXPECT_TRUE(pruned == brute) << pruned.size() << " outcomes against " << brute.size();
    EXPECT_GT(brute.size(), 20);
    EXPECT_LT(pruned_runs * 5, brute_runs);
}

TEST_F(Enumeration, CountsTheLongerSchedulesBeforeItRunsThemAndEveryFaultHits) {
    std::uint64_t foretold = 0;
    std::uint64_t visited = 0;
    for (const auto& first : firsts) {
        schedules.walk(trial_runner, first, 1,
                       [&](const auto&, const auto&, std::uint64_t extensions) {
                           foretold += extensions;
                           return true;
                       });
        schedules.walk(
            trial_runner, first, 2,
            [&](const sim::Trial& trial, const sim::TrialResult& probe, auto) {
                EXPECT_EQ(probe.fault_times.size(), 2);
                EXPECT_EQ(std::chrono::floor<std::chrono::milliseconds>(probe.fault_times.at(1)),
                          trial.faults[1].after);
                return ++visited > 0;
            });
    }
    EXPECT_EQ(visited, foretold);
    EXPECT_GT(visited, firsts.size());
}

TEST(Schedules, AimAtEachOfSeveralPacketsInOneFrame) {
    const sim::Scenario scenario = load_text(R"(
abilities:
  Volley:
    script: |
      local targets = {}
      for i = 1, 200 do targets[i] = {position = {i, 0, 0}} end
      await(target_data(function() return targets end))
players: {p1: {abilities: [Volley]}}
network: {rtt: 100ms}
script: [{at: 0, by: p1, tap: Volley}]
)");
    sim::TrialRunner trial_runner(scenario);
    const std::vector<sim::SentPacket> packets = trial_runner.run({1}).packets;
    ASSERT_EQ(packets.at(2).sent, 0ms);
    for (std::size_t aimed = 0; aimed < 3; ++aimed) {
        const sim::TrialResult probe =
            trial_runner.run({1, {sim::aim_at(packets[aimed], FaultRule::Action::drop)}});
        for (std::size_t index = 0; index < probe.packets.size(); ++index) {
            EXPECT_EQ(probe.packets[index].arrival.has_value(), index != aimed);
        }
    }
}

TEST(Schedules, AimAtEachOfTwoFramesInOneMillisecond) {
    const sim::Scenario scenario = load_text(R"(
abilities: {Wave: {script: await(input_release())}}
players: {p1: {abilities: [Wave]}}
rules: {clocks: free, client_rate: 1000}
duration: 300ms
script: [{at: 0, by: p1, tap: Wave, every: 1ms, times: 200}]
)");
    sim::TrialRunner trial_runner(scenario);
    int shared = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Time before = -1ms;
        for (const sim::SentPacket& packet : trial_runner.run({seed}).packets) {
            if (packet.to == MachineId::server &&
                std::exchange(before, packet.sent) / 1ms == packet.sent / 1ms && ++shared <= 5) {
                const FaultRule fault = sim::aim_at(packet, FaultRule::Action::drop);
                EXPECT_EQ(trial_runner.run({seed, {fault}}).fault_times.at(0), packet.sent);
            }
        }
    }
    EXPECT_GT(shared, 0);
}

} // namespace
} // namespace laglab::test
