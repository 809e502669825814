#include "sim/base/files/files.hpp"
#include "tests/support/program.hpp"
#include "tests/support/watched.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>

namespace laglab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view duel = R"(include: [kit:shooter, parts.yaml, ./parts.yaml]
players:
  p1: {class: Soldier, abilities: Wave, bot: {strafe: true, shoot: FireRifle}}
  p2: {class: Soldier, position: [5m, 0], bot: {shoot: FireRifle}}
network: {rtt: 60ms, jitter: 20ms, loss: 15%, duplicate: 10%, corrupt: 5%}
script: {at: 100ms, by: p1, tap: Wave}
duration: 700ms
)";

struct Answer {
    int status;
    std::string text;
};

Answer ask(const std::vector<std::string>& arguments) {
    Program program(arguments);
    const int status = program.finish();
    return {status, program.out() + program.err()};
}

class Traces : public testing::Test {
public:
    TempFolder folder;
    const std::string trace = folder.path() + "/run.jsonl";

    // Returns the digest. The files are gone afterwards.
    std::string record(const std::string& to, std::vector<std::string> options = {}) {
        TempFolder sources;
        sources.write("parts.yaml", widened("abilities: {Wave: {script_file: wave.lua}}"));
        sources.write("wave.lua", "cue('Cue.Wave')");
        options.insert(options.begin(),
                       {"run", sources.write("duel.yaml", duel), "--trace", to, "--json"});
        return digest_from(options);
    }

    static std::string digest_from(const std::vector<std::string>& arguments) {
        Program program(arguments);
        EXPECT_EQ(program.finish(), 0) << program.out() << program.err();
        return nlohmann::json::parse(program.out())["scenarios"][0]["digest"];
    }

    std::string edited(const std::string& from, const std::string& to) {
        std::string text = folder.read("run.jsonl");
        return folder.write("edited.jsonl", text.replace(text.find(from), from.size(), to));
    }
};

TEST_F(Traces, ReplayWithoutTheFilesThatTheyCameFrom) {
    const std::string digest = record(
        trace, {"--seed", "7", "--set", "duration=1s", "--net", folder.write("net.yaml", "bad")});
    std::filesystem::remove(folder.path() + "/net.yaml");
    EXPECT_EQ(digest_from({"replay", trace, "--json"}), digest);
    EXPECT_THAT(ask({"replay", trace}).text, HasSubstr("The replay has the same"));
}

TEST_F(Traces, OfRealProcessesOverALossyLinkReplayToTheSameDigest) {
    for (const std::string transport : {"udp", "tcp"}) {
        const std::string digest = record(trace, {"--transport", transport});
        EXPECT_EQ(digest_from({"replay", trace, "--json"}), digest) << transport;
    }
}

// With no delay to hide in, real packets often miss their frames.
TEST_F(Traces, OfProcessesThatMayFallBehindReplayToTheSameDigest) {
    const std::string digest = record(
        trace, {"--transport", "udp", "--net", "loss=10%", "--set", "rules.client_rate=1000"});
    EXPECT_EQ(digest_from({"replay", trace, "--json"}), digest);
}

TEST_F(Traces, TakeEachFateFromTheFileAndNotFromTheSeed) {
    record(trace, {"--net", "rtt=100ms"});
    const Answer answer =
        ask({"replay", edited(R"(,"delay":50000})", R"(,"delay":50000,"lost":true})")});
    EXPECT_EQ(answer.status, 1);
    EXPECT_THAT(answer.text,
                AllOf(HasSubstr("DIFFERS"), HasSubstr("packet-sent"), HasSubstr("packet-lost")));
}

TEST_F(Traces, ShowTheFirstDifferenceWhenTheModelHasChanged) {
    record(trace);
    const Answer answer = ask({"replay", edited(R"("subject":"RifleMagazine","value":29.0)",
                                                R"("subject":"RifleMagazine","value":27.0)")});
    EXPECT_EQ(answer.status, 1);
    EXPECT_THAT(
        answer.text,
        testing::ContainsRegex(
            "Then they differ:\n.*edited.jsonl:[0-9]+\n.*value=27.*\n  this laglab\n.*value=29"));
}

TEST_F(Traces, DiffShowsWhereTwoFirstPart) {
    const std::string other = folder.path() + "/other.jsonl";
    record(trace, {"--net", "rtt=100ms"});
    record(other, {"--net", "rtt=100ms"});
    EXPECT_EQ(ask({"diff", trace, other}).status, 0);
    record(other, {"--net", "rtt=101ms", "--set", "abilities.Wave.policy=local-only"});
    const Answer all = ask({"diff", trace, other});
    EXPECT_EQ(all.status, 1);
    EXPECT_THAT(all.text, AllOf(HasSubstr("related=50000"), HasSubstr("related=50500")));
    const Answer game = ask({"diff", trace, other, "--ignore-traffic"});
    EXPECT_EQ(game.status, 1);
    EXPECT_THAT(game.text,
                AllOf(HasSubstr("Then they differ"), testing::Not(HasSubstr("packet-"))));
}

TEST(Replays, OfARunThatFailedWithALatePacketFailAsItDid) {
    const sim::Scenario scenario = load_text(R"(abilities: {Wave: }
players: {p1: {abilities: Wave}}
script: {at: 0, by: p1, tap: Wave}
expect: {view: p1, ability: Wave, event: rejected}
)");
    sim::Deliveries deliveries;
    for (const Event& event : Watched(scenario, 1).events) {
        deliveries.note(event);
    }
    deliveries.frames.begin()->second += std::chrono::milliseconds(100);
    const sim::Result result =
        sim::Runner(scenario).run(1, {.driver = sim::VirtualOptions{.deliveries = &deliveries}});
    EXPECT_FALSE(result.passed());
    EXPECT_EQ(result.metrics.traffic.late_packets, 1);
}

TEST_F(Traces, OpenWithOtherLineEndingsOrBrokenOff) {
    record(trace);
    const std::string text = folder.read("run.jsonl");
    std::string windows = "\xef\xbb\xbf";
    for (const char letter : text) {
        windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    }
    EXPECT_EQ(ask({"replay", folder.write("windows.jsonl", windows + "\r\n")}).status, 0);
    const Answer cut = ask({"replay", folder.write("cut.jsonl", text.substr(0, text.size() / 2))});
    EXPECT_EQ(cut.status, 0);
    EXPECT_THAT(cut.text, HasSubstr("which is incomplete"));
}

TEST_F(Traces, ThatAreDamagedAreRefusedWithTheLine) {
    record(trace);
    const auto error_for = [](const std::string& path) {
        const Answer answer = ask({"replay", path});
        EXPECT_EQ(answer.status, 2);
        return answer.text;
    };
    EXPECT_THAT(error_for(edited(R"("laglab_trace":1)", R"("laglab_trace":2)")),
                HasSubstr("edited.jsonl:1: this trace is in format version 2"));
    EXPECT_THAT(error_for(edited(R"("machine":"p1")", R"("machine":"p9")")),
                testing::ContainsRegex(":[0-9]+: 'p9' is not among"));
    EXPECT_THAT(error_for(edited(R"("time":0)", R"("time":-5)")),
                HasSubstr("expected a whole number"));
    EXPECT_THAT(error_for(edited("wave.lua\",", "other.lua\",")),
                HasSubstr("the trace does not hold the file"));
    EXPECT_THAT(error_for(folder.write("duel.yaml", duel)),
                HasSubstr("duel.yaml:1: this is not a trace"));
    EXPECT_THAT(error_for(folder.write("deep.jsonl", std::string(100'000, '['))),
                HasSubstr("nested too deeply"));
    EXPECT_THAT(error_for(folder.path() + "/none.jsonl"), HasSubstr("No such file"));
}

// The model may move on from it, but it must always open.
TEST_F(Traces, OfTheFirstFormatOpen) {
    const Answer answer = ask({"replay", project_path("tests/data/trace-version-1.jsonl")});
    EXPECT_THAT(answer.text,
                HasSubstr("PASS  A shot fired before news of a stun arrives is rolled back"));
    EXPECT_THAT(answer.text,
                HasSubstr(answer.status == 0 ? "has the same 60 events" : "Then they differ"));
}

TEST_F(Traces, OfEveryBundledScenarioReplay) {
    for (const std::string& file : bundled_scenarios()) {
        Program run({"run", file, "--trace", trace}, LAGLAB_FAST_PROGRAM);
        ASSERT_EQ(run.finish(), 0) << file << run.err();
        Program replay({"replay", trace}, LAGLAB_FAST_PROGRAM);
        EXPECT_EQ(replay.finish(), 0) << file << replay.out() << replay.err();
    }
}

} // namespace
} // namespace laglab::test
