#include "sim/base/text/words.hpp"
#include "tests/support/program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace laglab::test {
namespace {

using testing::HasSubstr;

class CommandLine : public testing::Test {
public:
    TempFolder folder;
    const std::string kit = folder.write("kit.yaml", "attributes: {Vitals: {Mana: 100}}");
    const std::string passing = folder.write(
        "a.yaml",
        "include: kit.yaml\nplayers: {p1: }\nexpect: [{view: p1, attribute: Mana, is: 100}]");
    const std::string failing = folder.write("it's/b.yml", R"(name: "Red \e[31m"
include: ../kit.yaml
players: {p1: }
expect: [{view: p1, attribute: Mana, is: 5}])");
};

TEST_F(CommandLine, RunsEveryScenarioUnderAFolderButNoKit) {
    Program one({"run", passing});
    EXPECT_EQ(one.finish(), 0);
    Program all({"run", folder.path(), "--jobs", "2"});
    EXPECT_EQ(all.finish(), 1);
    EXPECT_THAT(all.out(), testing::StartsWith("PASS  a\n"));
    EXPECT_THAT(all.out(), testing::EndsWith("\n1 passed, 1 failed\n"));
    EXPECT_EQ(all.err(), "");
}

TEST_F(CommandLine, AFailureEndsWithItsCommandAndUsersTextStaysText) {
    Program run({"run", "--set", "players.p1.attributes={Mana: 7}", failing, "--seed", "9", "--net",
                 "rtt=10ms"});
    EXPECT_EQ(run.finish(), 1);
    EXPECT_THAT(run.out(), HasSubstr("FAIL  Red \\x1b[31m\n"));
    EXPECT_THAT(run.out(), HasSubstr("observed  7\n"));
    EXPECT_THAT(run.out(), HasSubstr("repeat with: " + sim::shell_word(LAGLAB_PROGRAM) + " run '" +
                                     folder.path() +
                                     "/it'\\''s/b.yml' --seed 9 --net rtt=10ms "
                                     "--set 'players.p1.attributes={Mana: 7}'\n"));
}

TEST_F(CommandLine, JsonIsOneObjectWithTheDocumentedMembers) {
    Program run({"run", "--json", failing, project_path("scenarios/pitfalls/double-cue.yaml")});
    EXPECT_EQ(run.finish(), 1);
    const auto report = nlohmann::json::parse(run.out());
    EXPECT_EQ(report.at("version"), 1);
    EXPECT_EQ(report.at("passed"), false);
    const auto& first = report.at("scenarios").at(0);
    EXPECT_EQ(first.at("name"), "Red \x1b[31m");
    EXPECT_EQ(first.at("file"), failing);
    EXPECT_EQ(first.at("seed"), 1);
    EXPECT_THAT(first.at("digest").get<std::string>(), testing::MatchesRegex("[0-9a-f]{16}"));
    EXPECT_EQ(first.at("failures").at(0).at("line"), 4);
    EXPECT_EQ(first.at("metrics").at("simulated_seconds"), 2.0);
    EXPECT_EQ(first.at("metrics").at("packets"), 20); // Keep-alives, five a second each way.
    const auto& finding = report.at("scenarios").at(1).at("findings").at(0);
    EXPECT_EQ(finding.at("kind"), "double-cue");
    EXPECT_EQ(finding.at("severity"), "error");
    EXPECT_EQ(finding.at("view"), "p1");
}

TEST_F(CommandLine, ABadFileGivesStatusTwoAndTheOthersStillRun) {
    const std::string bad = folder.write("bad.yaml", "players: {p1: {abilitys: []}}");
    Program run({"run", "--json", bad, passing});
    EXPECT_EQ(run.finish(), 2);
    EXPECT_EQ(run.err(), bad + ":1:16: unknown key 'abilitys'; did you mean 'abilities'?\n");
    const auto report = nlohmann::json::parse(run.out());
    EXPECT_EQ(report.at("passed"), false);
    EXPECT_EQ(report.at("errors").at(0).at("file"), bad);
    EXPECT_EQ(report.at("scenarios").at(0).at("passed"), true);
}

TEST_F(CommandLine, CheckLoadsKitsAndScenariosWithoutRunning) {
    Program check({"check", folder.path()});
    EXPECT_EQ(check.finish(), 0);
    EXPECT_THAT(check.out(), HasSubstr("kit.yaml (a kit)\n\n3 valid, 0 invalid\n"));
}

TEST_F(CommandLine, BadUsageGivesStatusTwoAndSaysWhy) {
    const TempFolder empty;
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{}, "Usage"},
        {{"rnu"}, "unknown command 'rnu'; did you mean 'run'?"},
        {{"run"}, "PATH is required"},
        {{"run", passing, "--transport", "upd"}, "did you mean 'udp'?"},
        {{"run", passing, "--jobs", "0"}, "expected a whole number from 1"},
        {{"run", passing, "--nope"}, "--nope"},
        {{"run", passing, "--log-dir", passing}, "--log-dir"},
        {{"run", kit}, "is a kit and cannot be run"},
        {{"run", empty.path()}, "this folder has no scenario"},
        {{"check", empty.path() + "/none.yaml"}, "none.yaml: cannot be read"},
    };
    for (const auto& [arguments, complaint] : cases) {
        Program program(arguments);
        EXPECT_EQ(program.finish(), 2) << complaint;
        EXPECT_THAT(program.err(), HasSubstr(complaint));
        EXPECT_EQ(program.out(), "");
    }
}

} // namespace
} // namespace laglab::test
