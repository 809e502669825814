// Which clocks each command uses, and that whatever it finds can be repeated.
#include "sim/base/files/files.hpp"
#include "tests/support/workspace.hpp"

#include <cmath>

namespace laglab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ClocksOfCommands : public Workspace {
public:
    // On the grid the server's frame at 133.3ms takes the activation, and that is just in time.
    ClocksOfCommands() {
        folder.write("wave.yaml", R"(abilities: {Wave: {}, Bow: {}}
players: {p1: {abilities: [Wave, Bow]}}
network: {rtt: 60ms}
script: [{at: 100ms, by: p1, tap: Wave}, {at: 500ms, by: p1, tap: Bow}]
expect: [{view: server, actor: p1, ability: Wave, event: activated, between: [0, 150ms], count: 1}]
)");
    }
};

TEST_F(ClocksOfCommands, ASweepGivesOnePassRateAtEveryRoundTrip) {
    folder.write("swing.yaml", R"(attributes: {Vitals: {Health: 100}}
effects: {Cut: {modifiers: [{attribute: Health, add: -10}]}}
abilities:
  Swing: {script: 'await(delay(0.5)); if is_server() then apply("Cut", "dummy") end'}
players: {p1: {abilities: [Swing]}}
npcs: {dummy: {}}
network: {rtt: 100ms, jitter: 15ms}
duration: 1s
script: [{at: 100ms, by: p1, tap: Swing}]
expect: [{view: server, actor: dummy, attribute: Health, is: 90}]
)");
    constexpr double seeds = 400;
    const nlohmann::json rows =
        json_of(1, "laglab sweep swing.yaml --vary rtt=90ms..135ms:5ms --seeds 400")["rows"];
    ASSERT_EQ(rows.size(), 10);
    double rate = 0;
    for (const nlohmann::json& row : rows) {
        rate += row["passed"].get<double>() / seeds / 10;
    }
    ASSERT_GT(rate, 0);
    const double deviation = std::sqrt(rate * (1 - rate) / seeds);
    for (const nlohmann::json& row : rows) {
        EXPECT_NEAR(row["passed"].get<double>() / seeds, rate, 3.5 * deviation) << row["values"];
    }
}

TEST_F(ClocksOfCommands, ASweepIsFreeAndItsRepeatCommandGivesTheSameRun) {
    shell(0, "laglab run wave.yaml");
    const std::string text = shell(1, "laglab sweep wave.yaml --seeds 20");
    EXPECT_THAT(text, HasSubstr("on free clocks"));
    const std::size_t start = text.find("laglab run");
    const nlohmann::json run =
        json_of(1, text.substr(start, text.find('\n', start) - start))["scenarios"][0];
    const nlohmann::json sweep =
        json_of(1, "laglab sweep wave.yaml --seeds 1 --seed " + run["seed"].dump());
    EXPECT_EQ(sweep["clocks"], "free");
    EXPECT_EQ(sweep["rows"][0]["digest"], run["digest"]);
}

TEST_F(ClocksOfCommands, AScenarioThatStatesThemKeepsThem) {
    folder.write("exact.yaml", folder.read("wave.yaml") + "rules: {clocks: aligned}\n");
    EXPECT_THAT(shell(0, "laglab sweep exact.yaml --seeds 20"), HasSubstr("on aligned clocks"));
    EXPECT_EQ(json_of(3, "laglab explore exact.yaml --faults 0 --tries 20")["tries"]["clocks"],
              "aligned");
    const nlohmann::json sides =
        json_of(0, "laglab compare exact.yaml wave.yaml --seeds 20")["sides"];
    EXPECT_EQ(sides[0]["passed"], 20);
    EXPECT_LT(sides[1]["passed"], 20);
    EXPECT_THAT(shell(0, "laglab compare exact.yaml wave.yaml --seeds 1"),
                HasSubstr("the first on aligned clocks and the second on free ones"));
}

TEST_F(ClocksOfCommands, ASweepCanVaryThemOrTheOtherRules) {
    const nlohmann::json both =
        json_of(1, "laglab sweep wave.yaml --seeds 20 --vary rules.clocks=aligned,free");
    EXPECT_EQ(both["clocks"], nullptr);
    EXPECT_EQ(both["rows"][0]["passed"], 20);
    EXPECT_LT(both["rows"][1]["passed"], 20);
    const nlohmann::json other =
        json_of(1, "laglab sweep wave.yaml --seeds 20 --vary 'rules={server_rate: 30}'");
    EXPECT_EQ(other["rows"][0]["digest"], both["rows"][1]["digest"]);
}

TEST_F(ClocksOfCommands, AFailureThatNeedsFreeClocksKeepsThemInItsRepro) {
    const std::string text =
        shell(1, "laglab explore wave.yaml --faults 0 --tries 20 --out repro.yaml");
    EXPECT_THAT(text, AllOf(HasSubstr("the clocks are aligned, but free in the random tries"),
                            HasSubstr("It takes 1 step and no fault:\n    the clocks are free"),
                            Not(HasSubstr("it fails as it is"))));
    EXPECT_THAT(folder.read("repro.yaml"), HasSubstr("clocks: free"));
    shell(1, "laglab run repro.yaml");
    shell(1, "laglab run repro.yaml --set definitions_from=wave.yaml");
    shell(0, "laglab run repro.yaml --set rules.clocks=aligned");
}

TEST_F(ClocksOfCommands, AFailureThatDoesNotIsShrunkOntoTheGridUnlessTheScenarioSaysFree) {
    const std::string explore = "laglab explore wave.yaml --set 'expect.0.between=[0, 200ms]' "
                                "--enumerate 0 --tries 30 --out repro.yaml";
    shell(1, explore);
    EXPECT_THAT(folder.read("repro.yaml"), AllOf(Not(HasSubstr("clocks")), Not(HasSubstr("seed"))));
    shell(1, "laglab run repro.yaml");

    shell(1, explore + " --set rules.clocks=free");
    EXPECT_THAT(folder.read("repro.yaml"), HasSubstr("clocks: free"));
    shell(1, "laglab run repro.yaml");
}

TEST_F(ClocksOfCommands, ShardsKeepTheirClocks) {
    const std::string sweep = "laglab sweep wave.yaml --seeds 20 ";
    shell(0, sweep + "--shard 1/2 --out a && " + sweep + "--shard 2/2 --out b && " + sweep +
                 "--shard 2/2 --out c --set rules.clocks=aligned");
    EXPECT_EQ(shell(1, "laglab merge a b"), shell(1, sweep));
    EXPECT_THAT(shell(2, "laglab merge a c"), HasSubstr("different options"));

    folder.write("old", sim::read_file(project_path("tests/data/shard-version-1.json")));
    EXPECT_THAT(shell(1, "laglab merge old"),
                AllOf(HasSubstr("on aligned clocks"), Not(HasSubstr("rules.clocks"))));
    EXPECT_THAT(shell(2, "laglab merge a old"), HasSubstr("different versions"));
}

TEST_F(ClocksOfCommands, RealProcessesAndTheirReplayGiveTheVirtualDigest) {
    folder.write("free.yaml", sim::read_file(project_path("scenarios/network/free-clocks.yaml")));
    // With no expectation, a packet that a busy machine gets late cannot fail the run.
    for (const std::string options : {"--transport udp --seed 2", "--transport tcp --seed 3"}) {
        SCOPED_TRACE(options);
        const std::string run = "laglab run free.yaml --set 'expect=[]' --net rtt=600ms ";
        const nlohmann::json real = json_of(0, run + options + " --trace real")["scenarios"][0];
        EXPECT_EQ(json_of(0, "laglab replay real")["scenarios"][0]["digest"], real["digest"]);

        const std::string protocol = options.find("tcp") != std::string::npos ? "tcp" : "udp";
        const nlohmann::json simulated =
            json_of(0, run + "--set protocol=" + protocol + " --seed " + real["seed"].dump());
        EXPECT_EQ(simulated["scenarios"][0]["digest"] == real["digest"],
                  real["metrics"]["late_packets"] == 0);
    }
}

} // namespace
} // namespace laglab::test
