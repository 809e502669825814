// The third verdict, and that every output gives the same one.
#include "tests/support/workspace.hpp"

#include <filesystem>

namespace laglab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Verdicts : public Workspace {
public:
    const std::string shot = R"(attributes: {Gun: {Ammo: 30}}
effects: {Round: {modifiers: [{attribute: Ammo, add: -1}]}}
abilities: {Fire: {cost: Round, script: 'if commit() then cue("Cue.Muzzle") end'}}
players: {p1: {abilities: [Fire]}}
network: {rtt: 200ms}
script: [{at: 100ms, by: p1, tap: Fire}]
)";
    const std::string ult = R"(abilities: {Ult: {script: 'await(delay(3)); error("reached")'}}
players: {p1: {abilities: [Ult]}}
script: [{at: 0, by: p1, tap: Ult}]
)";

    Verdicts() {
        folder.write("shot.yaml", shot);
        folder.write("ult.yaml", ult);
        folder.write("idle.yaml", "players: {p1: {}}");
    }
};

TEST_F(Verdicts, ARunInWhichNothingHappenedIsInconclusiveInEveryOutput) {
    EXPECT_THAT(shell(3, "laglab run idle.yaml --report r.html --junit r.xml --trace r.jsonl"),
                AllOf(StartsWith("INCONCLUSIVE  idle"), HasSubstr("nothing happened"),
                      HasSubstr("add a step")));
    EXPECT_THAT(folder.read("r.html"), HasSubstr(R"("verdict":"INCONCLUSIVE")"));
    EXPECT_THAT(folder.read("r.xml"),
                AllOf(HasSubstr(R"(errors="1")"), HasSubstr(R"(<error type="inconclusive")")));
    EXPECT_THAT(folder.read("r.jsonl"), HasSubstr(R"("passed":false,"verdict":"inconclusive")"));
    const nlohmann::json json = json_of(3, "laglab run idle.yaml");
    EXPECT_EQ(json["passed"], false);
    EXPECT_EQ(json["verdict"], "inconclusive");
    EXPECT_EQ(json["scenarios"][0]["gaps"].size(), 1);
}

TEST_F(Verdicts, ARefusedPressOrAnAbsentFindingIsNoCheck) {
    shell(3, "laglab run shot.yaml --set attributes.Gun.Ammo=0");
    shell(3, "laglab run idle.yaml --set 'expect=[{finding: diverged, count: 0}]'");
    shell(0, "laglab run shot.yaml --set attributes.Gun.Ammo=0 "
             "--set 'expect=[{view: p1, ability: Fire, event: refused}]'");
    for (const char* command : {"sweep --seeds 2", "explore", "compare --seeds 2"}) {
        EXPECT_THAT(shell(3, std::string("laglab ") + command + " idle.yaml"),
                    HasSubstr("nothing happened"));
    }
}

TEST_F(Verdicts, AScriptThatTheDefaultDurationCutsOffIsInconclusive) {
    const std::string wait = "Ult was still in a timed wait";
    EXPECT_THAT(shell(3, "laglab run ult.yaml"), AllOf(HasSubstr("ult.yaml:1"), HasSubstr(wait)));
    EXPECT_THAT(shell(3, "laglab explore ult.yaml --enumerate 1 --tries 0"), HasSubstr(wait));
    EXPECT_THAT(shell(0, "laglab run ult.yaml --set duration=2s"), HasSubstr("note: " + wait));
    EXPECT_THAT(shell(0, "laglab run ult.yaml --set abilities.Ult.activate_on_grant=true"),
                HasSubstr("note: " + wait));
    EXPECT_THAT(shell(2, "laglab run ult.yaml --set duration=4s"), HasSubstr("reached"));
}

TEST_F(Verdicts, AStepThatNeverRanIsNoPass) {
    const std::string two =
        "shot.yaml --set duration=1s --set 'script=[{at: 0, by: p1, tap: Fire}, "
        "{at: 0, by: p1, tap: Fire}]' ";
    EXPECT_THAT(shell(3, "laglab run " + two + "--set script.1.at=2s"), HasSubstr("never ran"));
    // It is before the end, but its frame is not.
    shell(3, "laglab run " + two + "--set duration=1010ms --set script.1.at=1005ms");
    // Only the grid has a frame at the very end.
    const std::string sweep =
        "laglab sweep " + two + "--seeds 2 --vary script.1.at=1s,2s --set rules.clocks=aligned";
    const nlohmann::json rows = json_of(3, sweep)["rows"];
    EXPECT_EQ(rows[0]["verdict"], "pass");
    EXPECT_EQ(rows[1]["verdict"], "inconclusive");
    EXPECT_EQ(rows[1]["passed"], 0);
    EXPECT_THAT(shell(3, sweep + " --report s.html --junit s.xml"),
                HasSubstr("INCONCLUSIVE  2 of 4 runs passed"));
    EXPECT_THAT(folder.read("s.html"), HasSubstr("INCONCLUSIVE"));
    EXPECT_THAT(folder.read("s.xml"), HasSubstr("inconclusive"));
    shell(0, sweep + " --shard 1/1 --out part.json");
    EXPECT_THAT(shell(3, "laglab merge part.json"), HasSubstr("never ran"));
}

TEST_F(Verdicts, AFailureIsNotHiddenByAnInconclusiveRunBesideIt) {
    folder.write("bad.yaml", shot + "expect: [{view: p1, attribute: Ammo, is: 0}]");
    EXPECT_THAT(shell(1, "laglab run bad.yaml idle.yaml shot.yaml"),
                HasSubstr("1 passed, 1 failed, 1 inconclusive"));
    EXPECT_EQ(json_of(1, "laglab run bad.yaml idle.yaml")["verdict"], "fail");
}

TEST_F(Verdicts, NoScenarioOfAFolderIsSkipped) {
    folder.write("all/shot.yaml", shot);
    folder.write("elsewhere/linked.yaml", shot);
    folder.write("all/notepad.yaml.txt", shot);
    std::filesystem::create_directory_symlink("../elsewhere", folder.path() + "/all/more");
    std::filesystem::create_directory_symlink("../all", folder.path() + "/elsewhere/back");
    EXPECT_THAT(shell(0, "laglab run all"), HasSubstr("3 passed"));

    folder.write("all/part.yaml", "expect: [{view: p1, attribute: Ammo, is: 29}]");
    for (const std::string command : {"run", "check", "sweep --seeds 1"}) {
        EXPECT_THAT(shell(2, "laglab " + command + " all"), HasSubstr("all/part.yaml: it has"));
    }
    folder.write("all/shot.yaml", shot + "include: [part.yaml]");
    EXPECT_THAT(shell(0, "laglab run all"), HasSubstr("1 of 1 expectation held"));

    std::filesystem::create_directory_symlink("../gone", folder.path() + "/all/broken");
    EXPECT_THAT(shell(2, "laglab run all"), HasSubstr("all/broken"));
}

TEST_F(Verdicts, AFigureThatHasVanishedIsARegressionInEveryOutput) {
    folder.write("cue.yaml", "abilities: {Fire: {script: cue('Cue.Muzzle')}}\n"
                             "players: {p1: {abilities: [Fire]}}\n"
                             "script: [{at: 100ms, by: p1, tap: Fire}]");
    shell(0, "laglab run cue.yaml --baseline b.json --update-baseline");
    EXPECT_THAT(shell(1, "laglab run cue.yaml --baseline b.json --report r.html --junit r.xml "
                         "--set abilities.Fire.script=return"),
                AllOf(StartsWith("FAIL"), HasSubstr("p1 Fire feedback has nothing to measure")));
    EXPECT_THAT(folder.read("r.html"),
                AllOf(HasSubstr(R"("verdict":"FAIL")"), HasSubstr("nothing to measure")));
    EXPECT_THAT(folder.read("r.xml"), HasSubstr("<failure"));
}

TEST_F(Verdicts, ABaselineThatMatchesNothingIsAnError) {
    shell(0, "laglab run shot.yaml --baseline b.json --update-baseline");
    EXPECT_THAT(shell(2, "mkdir ci && mv b.json ci && laglab run shot.yaml --baseline ci/b.json"),
                AllOf(HasSubstr("none of these scenarios"), Not(HasSubstr("PASS"))));
}

TEST_F(Verdicts, AReplayThatDiffersFailsInEveryOutput) {
    shell(0, "laglab run shot.yaml --trace t.jsonl");
    shell(0, R"(sed 's/"value":29.0/"value":28.0/' t.jsonl > other.jsonl)");
    EXPECT_THAT(shell(1, "laglab replay other.jsonl --report r.html"), StartsWith("FAIL"));
    EXPECT_THAT(folder.read("r.html"), HasSubstr(R"("verdict":"FAIL")"));
    EXPECT_EQ(json_of(1, "laglab replay other.jsonl")["passed"], false);
}

TEST_F(Verdicts, TracesThatBreakOffProveNothingOfTheRest) {
    shell(0, "laglab run shot.yaml --trace t.jsonl");
    shell(3, "head -n 2 t.jsonl > head.jsonl && laglab replay head.jsonl");
    shell(3, "head -n 9 t.jsonl > cut.jsonl && laglab diff cut.jsonl cut.jsonl");
}

TEST_F(Verdicts, OnALogThatBreaksOffAreInconclusive) {
    folder.write("shot.yaml", shot + R"(expect:
  - {view: p1, attribute: Ammo, min: 29}
  - {view: server, attribute: Ammo, is: 29})");
    shell(0, "laglab run shot.yaml --trace t.jsonl && laglab judge t.jsonl");
    // The server has yet to hear of the shot, which is no failure.
    shell(0, R"(sed '/"time":200000/,$d' t.jsonl > cut.jsonl)");
    EXPECT_THAT(shell(3, "laglab judge cut.jsonl"),
                AllOf(StartsWith("INCONCLUSIVE"), HasSubstr("the log breaks off here")));
    // What went wrong before the break still counts.
    folder.write("expect.yaml", "expect: [{view: p1, attribute: Ammo, max: 5}]");
    shell(1, "laglab judge cut.jsonl --expect expect.yaml");
}

TEST_F(Verdicts, OnLogsThatLackWhatAnExpectationNeedsAreInconclusive) {
    folder.write("shot.yaml", shot + R"(expect:
  - {view: p1, attribute: Ammo, is: 29}
  - {view: server, attribute: Ammo, min: 29})");
    shell(0, R"(laglab run shot.yaml --trace t.jsonl &&
                grep '^{"event".*"machine":"p1"' t.jsonl > p1.jsonl &&
                grep '^{"event".*"machine":"server"' t.jsonl > server.jsonl &&
                laglab judge p1.jsonl server.jsonl --expect shot.yaml)");
    EXPECT_THAT(
        shell(3, "laglab judge p1.jsonl --expect shot.yaml"),
        HasSubstr("shot.yaml:9: not established: this could not be checked: no log of server"));
    EXPECT_THAT(shell(3, "head -n 3 server.jsonl > early.jsonl && "
                         "laglab judge p1.jsonl early.jsonl --expect shot.yaml"),
                HasSubstr("the log of server ends without its final-* events"));
    folder.write("late.yaml", "expect: [{view: p1, attribute: Ammo, at: 1min, is: 29}]");
    EXPECT_THAT(shell(3, "laglab judge p1.jsonl server.jsonl --expect late.yaml"),
                HasSubstr("no event at or after 60s"));
}

// It has a check that cannot fail, a folded comment, a surplus argument, a time past its end, an
// option that names nothing, and a seed that would now start elsewhere in its pings.
TEST_F(Verdicts, ATraceOfWhatIsNowRefusedStillReplays) {
    EXPECT_THAT(
        shell(0, "laglab replay " + project_path("tests/data/trace-without-duration.jsonl")),
        HasSubstr("The replay has the same"));
}

} // namespace
} // namespace laglab::test
