// Real processes on real sockets. Nothing here asserts when something happens.
#include "sim/base/files/files.hpp"
#include "tests/support/program.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <csignal>
#include <filesystem>
#include <fstream>

namespace laglab::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view volley = R"(attributes: {Weapon: {Ammo: 20}}
effects: {Round: {modifiers: [{attribute: Ammo, add: -1}]}}
abilities:
  Fire:
    cost: Round
    script: |
      if commit() then cue("Cue.Muzzle") end
players: {p1: {abilities: [Fire]}, p2: }
network: {rtt: 60ms, jitter: 10ms, loss: 20%}
duration: 600ms
script: [{at: 0, by: p1, tap: Fire, every: 50ms, times: 8}]
expect:
  - {view: p1, cue: Cue.Muzzle, event: executed, count: 8}
  - {view: server, actor: p1, ability: Fire, event: activated, count: 8}
  - {view: p1, attribute: Ammo, is: 12}
  - {view: p2, actor: p1, attribute: Ammo, is: 12}
)";

// The number that follows some text, once that text has appeared.
int number_after(const std::string& lead, const std::function<std::string()>& text) {
    if (!eventually([&] { return text().find(lead) != std::string::npos; })) {
        throw std::runtime_error("never saw '" + lead + "' in: " + text());
    }
    return std::stoi(text().substr(text().find(lead) + lead.size()));
}

// A process that has died is as good as gone, whoever has yet to reap it.
bool is_gone(int process) {
    try {
        const std::string status = sim::read_file("/proc/" + std::to_string(process) + "/stat");
        return status.find(") Z") != std::string::npos;
    } catch (const std::exception&) {
        return true;
    }
}

class RealProcesses : public testing::TestWithParam<std::string> {
public:
    TempFolder folder;
    const std::string file = folder.write("volley.yaml", volley);

    [[nodiscard]] std::vector<std::string> command(const std::string& name,
                                                   const std::vector<std::string>& more) const {
        std::vector<std::string> words{name,       file,        "--transport",
                                       GetParam(), "--log-dir", folder.path()};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    // The process ids of the server, p1 and p2, once the match has begun.
    [[nodiscard]] std::vector<int> children() const {
        EXPECT_TRUE(eventually([&] { return folder.read("server.log").ends_with("starting\n"); }));
        const auto log = [&] { return folder.read("runner.log"); };
        return {number_after("the server (process ", log), number_after("'p1' (process ", log),
                number_after("'p2' (process ", log)};
    }
};

TEST_P(RealProcesses, RunALossyScenarioAndLogTheirConnections) {
    Program run(command("run", {}));
    EXPECT_EQ(run.finish(), 0) << run.out() << run.err();
    EXPECT_THAT(run.out(), HasSubstr("4 of 4 expectations held"));
    EXPECT_THAT(folder.read("server.log"), HasSubstr("listening on 127.0.0.1:"));
    EXPECT_THAT(folder.read("server.log"), HasSubstr("p2 connected from 127.0.0.1:"));
    EXPECT_THAT(folder.read("client-p1.log"), HasSubstr("connected as p1"));
}

TEST_P(RealProcesses, AreJudgedByTheSameChecks) {
    Program run(command("run", {"--set", "attributes.Weapon.Ammo=21"}));
    EXPECT_EQ(run.finish(), 1);
    EXPECT_THAT(run.out(), HasSubstr("observed  13\n    on server, up to"));
    EXPECT_THAT(run.out(), HasSubstr("--transport " + GetParam() + "\n"));
}

TEST_P(RealProcesses, AScriptErrorInAChildIsBadInput) {
    std::string broken(volley);
    broken.replace(broken.find("commit()"), 8, "is_server() and error('boom')");
    folder.write("volley.yaml", broken);
    Program run(command("run", {}));
    EXPECT_EQ(run.finish(), 2);
    EXPECT_THAT(run.err(), HasSubstr("volley.yaml:7:7: boom (in Lua, on server at"));
}

TEST_P(RealProcesses, AChildThatDiesIsNamedAndTheRestAreEnded) {
    Program run(command("run", {"--set", "duration=200s"}));
    const std::vector<int> started = children();
    kill(started[2], SIGKILL);
    EXPECT_EQ(run.finish(), 3);
    EXPECT_THAT(run.err(), HasSubstr("the client 'p2' (process " + std::to_string(started[2]) +
                                     ") was killed by signal 9"));
    EXPECT_THAT(folder.read("runner.log"), HasSubstr("error: " + file + ": the client 'p2'"));
    EXPECT_TRUE(std::ranges::all_of(started, is_gone));
}

TEST_P(RealProcesses, NoChildOutlivesTheRunner) {
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
        folder.write("runner.log", "");
        folder.write("server.log", "");
        Program run(command("run", {"--set", "duration=200s"}));
        const std::vector<int> started = children();
        kill(started[1], SIGSTOP); // Not even one that cannot notice that the runner has gone.
        kill(run.id(), signal);
        EXPECT_EQ(run.finish(), -signal);
        EXPECT_TRUE(eventually([&] { return std::ranges::all_of(started, is_gone); }));
    }
}

TEST_P(RealProcesses, AServerStartedByHandRefusesOtherDefinitions) {
    const Program server(command("server", {"--port", "0"}));
    const int port = port_of(server);
    Program client(command("client", {"--connect", "127.0.0.1:" + std::to_string(port), "--set",
                                      "effects.Round.modifiers.0.add=-2"}));
    EXPECT_EQ(client.finish(), 2);
    EXPECT_THAT(client.err(), HasSubstr("definitions differ from the server's: effects"));
    EXPECT_THAT(server.err(), HasSubstr("warning: refused 127.0.0.1:"));
}

TEST_P(RealProcesses, ABuffSurvivesAServerThatIsKilled) {
    folder.write("volley.yaml", R"(effects: {Rested: {duration: 1h, after_logout: paused}}
players: {p1: {effects: [Rested]}, p2: }
duration: 200s)");
    const std::string state = folder.path() + "/state";
    Program first(command("run", {"--state-dir", state}));
    const int server = children().front();
    ASSERT_TRUE(eventually(
        [&] { return folder.read("state/buffs.json").find("Rested") != std::string::npos; }));
    kill(server, SIGKILL);
    EXPECT_EQ(first.finish(), 3);

    folder.write("volley.yaml", R"(effects: {Rested: {duration: 1h, after_logout: paused}}
players: {p1: }
duration: 100ms
expect: [{view: p1, effect: Rested, is: 1}])");
    Program second(command("run", {"--state-dir", state}));
    EXPECT_EQ(second.finish(), 0) << second.out() << second.err();
}

TEST_P(RealProcesses, AHostCanPlayAlone) {
    folder.write("volley.yaml", R"(abilities: {Wave: }
players: {p1: {host: true, abilities: [Wave]}}
script: [{at: 0, by: p1, tap: Wave}]
duration: 100ms
expect: [{view: p1, ability: Wave, sequence: [activated, ended]}])");
    Program run(command("run", {}));
    EXPECT_EQ(run.finish(), 0) << run.out() << run.err();
}

TEST_P(RealProcesses, RunAScenarioFromAPipe) {
    // The comment makes it more than a pipe holds.
    folder.write("volley.yaml", std::string(volley) + "# " + std::string(200'000, 'x'));
    Program run(
        {"-c", R"("$0" run <(cat "$1") --transport "$2")", LAGLAB_PROGRAM, file, GetParam()},
        "/bin/bash");
    EXPECT_EQ(run.finish(), 0) << run.err();
    EXPECT_THAT(run.out(), HasSubstr("4 of 4 expectations held"));
}

TEST_P(RealProcesses, RunWithStandardInputAndErrorClosed) {
    Program run(
        {"-c", R"("$0" run "$1" --transport "$2" <&- 2>&-)", LAGLAB_PROGRAM, file, GetParam()},
        "/bin/sh");
    EXPECT_EQ(run.finish(), 0);
    EXPECT_THAT(run.out(), HasSubstr("4 of 4 expectations held"));
}

// The runner reads its scenario from a named pipe, so both are replaced before any child starts.
TEST(ReplacedFiles, ChangeNothingForARunOrAPlaytest) {
    for (const bool is_playtest : {false, true}) {
        TempFolder folder;
        const std::string program = folder.path() + "/laglab";
        const std::string file = folder.path() + "/game.yaml";
        std::filesystem::copy_file(LAGLAB_PROGRAM, program);
        ASSERT_EQ(mkfifo(file.c_str(), S_IRWXU), 0);
        folder.write("kit.yaml", "abilities: {Wave: {script_file: wave.lua}}");
        folder.write("wave.lua", "print('as loaded')");
        Program run(is_playtest ? std::vector<std::string>{"playtest", file, "--for=1s", "--out",
                                                           folder.path()}
                                : std::vector<std::string>{"run", file, "--transport=udp"},
                    program.c_str());
        {
            std::ofstream pipe(file);
            for (const char* name : {"laglab", "game.yaml"}) {
                std::filesystem::remove(folder.path() + "/" + name);
                folder.write(name, "[replaced");
            }
            pipe << R"(include: [kit.yaml]
players: {p1: {abilities: [Wave]}}
duration: 100ms
script: [{at: 0, by: p1, tap: Wave}])";
        }
        EXPECT_EQ(run.finish(), 0) << run.err();
        EXPECT_THAT(run.err(), HasSubstr("as loaded"));
    }
}

INSTANTIATE_TEST_SUITE_P(Over, RealProcesses, testing::Values("udp", "tcp"),
                         [](const auto& test) { return test.param; });

} // namespace
} // namespace laglab::test
