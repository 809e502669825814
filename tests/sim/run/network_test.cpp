// What a scenario can do to its links and connections, and what is reported of it.
#include "sim/load/links/link_spec.hpp"
#include "sim/report/outcome.hpp"
#include "sim/report/text.hpp"
#include "sim/run/inbox.hpp"
#include "tests/support/files.hpp"
#include "tests/support/watched.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Five lines, so that what follows is on the sixth.
std::string duel(std::string_view more) {
    return R"(attributes: {Weapon: {Ammo: 500}}
effects: {Round: {modifiers: [{attribute: Ammo, add: -1}]}}
abilities: {Fire: {cost: Round}, Wave: }
players: {p1: {abilities: [Fire, Wave]}, p2: }
npcs: {dummy: }
)" + std::string(more);
}

// It keeps its scenario, which the result points into.
class Recording final : public Watched {
public:
    explicit Recording(std::string_view more) : Recording(load_text(duel(more))) {}

    sim::Scenario scenario;

private:
    explicit Recording(sim::Scenario loaded) : Watched(loaded, 1), scenario(std::move(loaded)) {}
};

constexpr MachineId p1{1};

TEST(NetworkLoading, ReadsEverySetting) {
    const net::LinkSettings link = load_text(duel(R"(network:
  {rtt: 80ms, jitter: 5ms, distribution: normal, loss: 2%, burst: 3, duplicate: 1%, corrupt: 4%,
   reorder: 3%, reorder_by: 20ms, bandwidth: 2 Mbit/s, queue: 90ms, protocol: tcp, timeout: 5s,
   spikes: {every: 4s, for: 100ms, delay: 300ms}, down: {bandwidth: 100kB/s, outage: true}})"))
                                       .clients.at(0)
                                       .link;
    net::DirectionSettings expected{
        40ms, 5ms,  0.02,      3,    net::Distribution::normal, 0.01, 0.04,
        0.03, 20ms, 2'000'000, 90ms, {4s, 100ms, 300ms}};
    EXPECT_EQ(link.up, expected);
    expected.bits_per_second = 800'000;
    expected.is_out = true;
    EXPECT_EQ(link, (net::LinkSettings{link.up, expected, net::Protocol::tcp, 5s}));
}

TEST(NetworkLoading, NamesThePlaceAndTheCauseOfEachMistake) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"network: {bandwidth: 56}", "6:22: expected a bandwidth from 1kbit/s"},
        {"network: {burst: 0.5}", "6:18: expected the mean number of packets lost in a row"},
        {"network: {distribution: normall}", "did you mean 'normal'?"},
        {"network: {timeout: 100ms}", "6:20: expected at least 500ms"},
        {"network: {spikes: {every: 1s, for: 1s, delay: 1s}}", "shorter than 'every'"},
        {"script: [{at: 0, link: {protocol: tcp}}]", "6:25: 'protocol' cannot change during a run"},
        {"script: [{at: 0, link: }]", "expected a profile, or settings"},
        {"script: [{at: 0, outage: sideways}]", "6:26: unknown direction 'sideways'"},
        {"script: [{at: 0, by: dummy, outage: up}]", "6:22: 'dummy' has no link of its own"},
        {"script: [{at: 0, by: server, connection: leave}]", "6:30: only a player can"},
        {"script: [{at: 0, freeze: 1s}]", "a machine step needs 'by'"},
        {"script: [{at: 0, by: p1, freeze: 25h}]", "beyond 24h"},
        {"faults: [{drop: activaton, from: p1}]", "6:17: unknown kind of message 'activaton'; did"},
        {"faults: [{drop: end, from: p1, to: p2}]", "takes only one of 'from' and 'to'"},
        {"faults: [{drop: end, from: server}]", "name the player at the other end"},
        {"faults: [{drop: end, by: p1, to: p1}]", "'by' goes with 'delay'"},
        {"faults: [{delay: end, from: p1}]", "a fault needs 'by'"},
        {"faults: [{hold: end, from: p1, after: 2s, until: 1s}]", "a time later than 'after'"},
    };
    for (const auto& [yaml, complaint] : mistakes) {
        EXPECT_THAT(error_of(duel(yaml)), HasSubstr(complaint)) << yaml;
    }
}

TEST(NetworkLoading, AChangeThatEndsLeavesTheLinkAsItWouldHaveBeen) {
    const sim::Scenario scenario = load_text(duel(R"(network: {rtt: 100ms}
script:
  - {at: 2s, by: p1, link: {loss: 5%}}
  - {at: 1s, link: {up: {delay: 300ms}}, for: 2s})"));
    const auto changes = [&](MachineId from, MachineId to) {
        std::vector<std::tuple<Time, Duration, double>> list;
        for (const net::LinkPhase& phase : scenario.network_plan.changes(from, to)) {
            list.emplace_back(phase.from, phase.settings.delay, phase.settings.loss);
        }
        return list;
    };
    using testing::FieldsAre;
    EXPECT_THAT(changes(p1, MachineId::server),
                ElementsAre(FieldsAre(1s, 300ms, 0), FieldsAre(2s, 300ms, 0.05),
                            FieldsAre(3s, 50ms, 0.05)));
    EXPECT_THAT(changes(MachineId::server, p1), ElementsAre(FieldsAre(2s, 50ms, 0.05)));
    EXPECT_THAT(changes(MachineId::server, MachineId{2}), IsEmpty());
    EXPECT_EQ(scenario.duration, 5s);
}

TEST(NetworkLoading, TheProxyTakesTheSameChangesFromAFileAndFromOptions) {
    TempFolder folder;
    const sim::ProxyLink link = sim::load_proxy_link(
        folder.write("net.yaml", "network: bad\nscript: [{at: 1s, outage: up, for: 1s}]"),
        net::Protocol::udp, {"3s..4s:average,loss=9%"});
    ASSERT_EQ(link.changes.up.size(), 4);
    EXPECT_TRUE(link.changes.up[0].settings.is_out);
    EXPECT_EQ(link.changes.up[2].settings, (net::DirectionSettings{45ms, 15ms, 0.09}));
    EXPECT_EQ(link.changes.up[3].from, 4s);
    EXPECT_EQ(link.changes.up[3].settings, link.settings.up);
}

constexpr std::string_view three_shots = R"(network: {rtt: 200ms}
script: [{at: 0, by: p1, tap: Fire, every: 1s, times: 3}]
)";

std::vector<Time> shots_arriving_under(const std::string& fault) {
    const Recording run(std::string(three_shots) + "faults: [" + fault + "]");
    EXPECT_TRUE(run.result.passed()) << sim::text_report(run.scenario, run.result, "");
    return run.times_of(EventKind::ability_activated);
}

TEST(Faults, HitTheNthPacketThatCarriesTheirKind) {
    EXPECT_THAT(shots_arriving_under("{delay: activation, from: p1, nth: 2, by: 100ms}"),
                ElementsAre(100ms, 1200ms, 2100ms));
    EXPECT_THAT(shots_arriving_under("{delay: end, from: p1, after: 1s, times: all, by: 100ms}"),
                ElementsAre(100ms, 1200ms, 2200ms));
    EXPECT_THAT(shots_arriving_under("{drop: activation, from: p1, nth: 3}"),
                ElementsAre(100ms, 1100ms, testing::Gt(2300ms)));
    EXPECT_THAT(shots_arriving_under("{duplicate: any, from: p1, times: all}"),
                ElementsAre(100ms, 1100ms, 2100ms));
}

TEST(Faults, AHoldAlsoHoldsEveryResend) {
    EXPECT_THAT(shots_arriving_under("{hold: activation, from: p1, until: 1800ms}"),
                ElementsAre(1800ms, 1800ms, 2100ms));
}

TEST(Faults, OneThatNeverMatchedFailsTheScenarioAtItsLine) {
    for (const std::string fault :
         {"{drop: activation, from: p1, nth: 4}", "{drop: activation, from: p2}",
          "{drop: activation, from: p1, ability: Wave}", "{drop: state, from: p1}",
          "{drop: attribute, to: p2, actor: dummy}"}) {
        const sim::Result result =
            run_text(duel(std::string(three_shots) + "faults: [" + fault + "]"));
        ASSERT_EQ(result.failures.size(), 1) << fault;
        EXPECT_EQ(result.failures[0].place.line, 8);
        EXPECT_THAT(result.failures[0].observed, HasSubstr("never matched"));
    }
}

TEST(Traffic, AFrozenMachineDoesNothingUntilItThaws) {
    const Recording run(R"(script:
  - {at: 1s, by: p1, freeze: 500ms}
  - {at: 1200ms, by: p1, tap: Fire})");
    for (const Event& event : run.events) {
        EXPECT_FALSE(event.machine == p1 && event.time > 1s && event.time < 1500ms);
    }
    EXPECT_THAT(run.times_of(EventKind::machine_frozen, p1), ElementsAre(1s));
    EXPECT_THAT(run.times_of(EventKind::ability_activated, p1), ElementsAre(1500ms));
}

TEST(Traffic, EveryCorruptedPacketIsRefusedAndNoShotIsLost) {
    const Recording run(R"(network: {rtt: 100ms, up: {corrupt: 40%}}
script: [{at: 0, by: p1, tap: Fire, every: 50ms, times: 200}]
expect: [{view: server, actor: p1, attribute: Ammo, is: 300}])");
    EXPECT_TRUE(run.result.passed());
    const auto& links = run.result.metrics.traffic.links;
    EXPECT_GT(links[0].lost, 50);
    // The last few may still be on their way when the run ends.
    EXPECT_NEAR(static_cast<double>(run.times_of(EventKind::packet_refused).size()),
                static_cast<double>(links[0].lost + links[2].lost), 2);
}

TEST(Traffic, EachPacketTakenInNamesOneThatWasSent) {
    const Recording run(R"(network: {rtt: 100ms, jitter: 40ms, loss: 20%, duplicate: 20%}
script: [{at: 0, by: p1, tap: Fire, every: 50ms, times: 50}])");
    std::map<std::tuple<MachineId, MachineId, Time, int>, float> sent;
    std::size_t received = 0;
    for (const Event& event : run.events) {
        const MachineId peer{event.subject};
        if (event.kind == EventKind::packet_sent) {
            sent[{event.machine, peer, event.time, event.reason}] = event.value;
        } else if (event.kind == EventKind::packet_received) {
            const Time sent_at = event.time - Duration{event.related};
            EXPECT_EQ((sent[{peer, event.machine, sent_at, event.reason}]), event.value);
            ++received;
        }
    }
    EXPECT_GT(received, sent.size());
}

TEST(Traffic, IsReportedBesideWhatWasConfigured) {
    sim::FileOutcome outcome{"duel", std::make_unique<sim::Scenario>(load_text(duel(R"(
network: {rtt: 100ms, jitter: 30ms, up: {loss: 20%}}
script: [{at: 0, by: p1, tap: Fire, every: 50ms, times: 400}])")))};
    outcome.result = sim::Runner(*outcome.scenario).run(1);
    const auto metrics =
        nlohmann::json::parse(sim::json_report({&outcome, 1}))["scenarios"][0]["metrics"];
    const auto& up = metrics["links"][0];
    EXPECT_EQ(up["player"], "p1");
    EXPECT_EQ(up["direction"], "up");
    EXPECT_NEAR(up["configured"]["loss"].get<double>(), 0.2, 1e-9);
    EXPECT_NEAR(up["observed"]["loss"].get<double>(), 0.2, 0.05);
    EXPECT_NEAR(up["configured"]["delay_seconds"].get<double>(), 0.05, 1e-9);
    EXPECT_NEAR(up["observed"]["delay_seconds"].get<double>(), 0.05, 0.003);
    EXPECT_GT(up["observed"]["to_frame_seconds"], up["observed"]["delay_seconds"]);
    EXPECT_EQ(metrics["links"][1]["lost"], 0);
    EXPECT_GT(metrics["bytes_by_kind"]["activation"], 400 * 10);
    EXPECT_EQ(metrics["bytes_by_kind"]["cue"], 0);
    EXPECT_GT(metrics["bytes_resent"], 0);
    EXPECT_GE(metrics["bytes_by_kind"]["overhead"], metrics["packets"].get<int>() * 11);
    EXPECT_THAT(sim::text_report(*outcome.scenario, *outcome.result, ""), HasSubstr("(set 50ms)"));
}

TEST(ComingAndGoing, ATimeOutIsAFindingUnlessThePlayerComesBack) {
    const std::string outage = R"(network: {timeout: 1s}
script:
  - {at: 0, by: p1, outage: up, for: 2s}
)";
    const Recording gone(outage);
    EXPECT_THAT(findings_in(gone.scenario, gone.result), ElementsAre("unsettled on p1"));
    // The way down still works, so the client is told at once.
    EXPECT_THAT(gone.times_of(EventKind::disconnected, p1), ElementsAre(testing::Lt(1100ms)));
    EXPECT_TRUE(Recording(outage + "  - {at: 3s, by: p1, connection: reconnect}").result.passed());
}

TEST(ComingAndGoing, ANewConnectionReplacesTheOldAndTakesNoneOfItsPackets) {
    const Recording run(R"(network: {rtt: 100ms}
faults: [{delay: activation, from: p1, by: 500ms}]
script:
  - {at: 0, by: p1, tap: Fire}
  - {at: 100ms, by: p1, connection: reconnect}
expect:
  - {view: p1, attribute: Ammo, sequence: [500, 499, 500]}
  - {view: server, actor: p1, ability: Fire, event: activated, count: 0})");
    EXPECT_TRUE(run.result.passed()) << sim::text_report(run.scenario, run.result, "");
    EXPECT_THAT(run.times_of(EventKind::packet_refused), ElementsAre(566'666us));
}

TEST(ComingAndGoing, ANewTcpConnectionIsNotStalledBehindTheOld) {
    EXPECT_EQ(failures_of(duel(R"(network: {rtt: 100ms, protocol: tcp}
script:
  - {at: 0, by: p1, outage: both, for: 5s}
  - {at: 5s, by: p1, connection: reconnect}
  - {at: 5s, by: p1, tap: Fire}
expect: [{view: p1, ability: Fire, event: confirmed, between: [5s, 5200ms], count: 1}])")),
              "");
}

TEST(ComingAndGoing, APlayerCanReconnectMoreOftenThanAPacketCanCount) {
    std::string script = "network: {rtt: 20ms}\nscript:\n";
    for (int turn = 0; turn < 100; ++turn) {
        const std::string at = "  - {at: " + std::to_string(turn * 100) + "ms, by: p1, ";
        script.append(at).append("connection: reconnect}\n").append(at).append("tap: Fire}\n");
    }
    EXPECT_EQ(failures_of(duel(script + "expect: [{view: p1, attribute: Ammo, is: 400}]")), "");
}

TEST(Inbox, MarksAPacketThatComesAfterItsFrame) {
    sim::Inbox inbox;
    EXPECT_EQ(inbox.take(100ms), nullptr);
    inbox.add({101ms, p1}, {});
    inbox.add({100ms, p1}, {});
    EXPECT_TRUE(inbox.take(200ms)->is_late);
    EXPECT_FALSE(inbox.take(200ms)->is_late);
    EXPECT_EQ(inbox.bytes_from(p1), 0);
}

TEST(Inbox, KeepsLittleOfTheMemoryOfAFlood) {
    constexpr std::size_t packets = 4000;
    const net::Bytes large(1000);
    sim::Inbox inbox;
    for (std::size_t count = 0; count < packets; ++count) {
        inbox.add({1ms, p1}, large);
    }
    const std::size_t flood = inbox.bytes_from(p1);
    while (const sim::Inbox::Packet* received = inbox.take(1ms)) {
        ASSERT_EQ(received->packet.size(), large.size());
    }

    // Empty packets take over the places, and are charged for what those have kept.
    for (std::size_t count = 0; count < packets; ++count) {
        inbox.add({2ms, p1}, {});
    }
    EXPECT_LT(inbox.bytes_from(p1), flood / 5);
}

} // namespace
} // namespace laglab::test
