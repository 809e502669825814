// What is kept when real processes are interrupted, stopped or killed.
#include "tests/net/full_listener.hpp"
#include "tests/net/mailbox.hpp"
#include "tests/support/program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>

namespace laglab::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view resting = R"(effects: {Rested: {duration: 1h, after_logout: paused}}
abilities: {Tell: {policy: server-only, script: print("it is time")}}
players: {p1: {abilities: [Tell]}}
starts_at: 0s
duration: 200s
script:
  - {at: 0, by: server, apply: Rested, to: p1}
  - {at: 1.5s, by: server, activate: Tell, for: p1}
)";

bool says(const Program& program, const std::string& text) {
    return eventually(
        [&] { return (program.out() + program.err()).find(text) != std::string::npos; });
}

void suspend(const Program& program) {
    kill(program.id(), SIGSTOP);
    waitpid(program.id(), nullptr, WUNTRACED);
}

class PausedBuff : public testing::Test {
public:
    TempFolder folder;
    const std::string file = folder.write("resting.yaml", resting);

    [[nodiscard]] std::vector<std::string> keeping(std::vector<std::string> command) const {
        command.insert(command.end(), {file, "--state-dir", folder.path()});
        return command;
    }

    [[nodiscard]] std::int64_t microseconds_used() const {
        const auto buff = nlohmann::json::parse(folder.read("buffs.json"))["players"]["p1"].at(0);
        EXPECT_EQ(buff["duration_us"], 3'600'000'000);
        return buff["saved_at_us"].get<std::int64_t>() - buff["start_us"].get<std::int64_t>();
    }
};

TEST_F(PausedBuff, KeepsOnlyWhatWasLeftWhenARunIsInterrupted) {
    for (const auto& [transport, signal] : {std::pair("udp", SIGINT), {"tcp", SIGTERM}}) {
        std::filesystem::remove(folder.path() + "/buffs.json");
        Program run(keeping({"run", "--transport", transport}));
        ASSERT_TRUE(says(run, "it is time")) << run.err();
        kill(run.id(), signal);
        EXPECT_EQ(run.finish(), -signal);
        EXPECT_GE(microseconds_used(), 1'500'000);
    }
}

TEST_F(PausedBuff, WinsBackNothingFromARunnerThatIsBehindWhenItIsInterrupted) {
    Program run(keeping({"run", "--transport", "udp"}));
    ASSERT_TRUE(eventually([&] { return !folder.read("buffs.json").empty(); })) << run.err();
    suspend(run);
    EXPECT_TRUE(says(run, "it is time")) << run.err();
    kill(run.id(), SIGINT);
    kill(run.id(), SIGCONT);
    EXPECT_EQ(run.finish(), -SIGINT);
    EXPECT_GE(microseconds_used(), 1'500'000);
}

TEST_F(PausedBuff, KeepsOnlyWhatWasLeftWhenAServerIsInterrupted) {
    Program server(keeping({"server", "--port", "0"}));
    const Program client({"client", file, "--connect", std::to_string(port_of(server))});
    ASSERT_TRUE(says(server, "it is time")) << server.err();
    kill(server.id(), SIGTERM);
    EXPECT_EQ(server.finish(), 0);
    EXPECT_GE(microseconds_used(), 1'500'000);
}

TEST_F(PausedBuff, WinsBackAtMostASecondWhenItsServerIsKilledAndTheFolderIsFreeAgain) {
    Program server(keeping({"server", "--port", "0"}));
    const Program client({"client", file, "--connect", std::to_string(port_of(server))});
    ASSERT_TRUE(says(server, "it is time")) << server.err();
    kill(server.id(), SIGKILL);
    server.finish();
    EXPECT_GE(microseconds_used(), 1'000'000);
    const Program next(keeping({"server", "--port", "0"}));
    EXPECT_GT(port_of(next), 0);
}

TEST_F(PausedBuff, LosesNoTimeToARunnerThatIsStoppedPastTheEnd) {
    folder.write("resting.yaml", R"(effects: {Rested: {duration: 1h, after_logout: paused}}
players: {p1: {host: true, effects: [Rested]}}
duration: 1s)");
    Program run(keeping({"run", "--transport", "udp", "--log-level=info"}));
    ASSERT_TRUE(eventually([&] { return !folder.read("buffs.json").empty(); })) << run.err();
    kill(run.id(), SIGSTOP);
    // On a busy machine the run may have ended before the signal came.
    EXPECT_TRUE(eventually([&] {
        return microseconds_used() >= 2'000'000 || run.err().find("run ended") != std::string::npos;
    }));
    kill(run.id(), SIGCONT);
    run.finish();
    EXPECT_EQ(microseconds_used(), 1'000'000);
}

TEST_F(PausedBuff, ItsFolderServesOneRunAtATime) {
    const Program first(keeping({"run", "--transport", "udp"}));
    ASSERT_TRUE(eventually([&] { return !folder.read("buffs.json").empty(); })) << first.err();
    for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
             {"run"}, {"run", "--transport", "udp"}, {"server", "--port", "0"}}) {
        Program second(keeping(command));
        EXPECT_EQ(second.finish(), 2);
        EXPECT_THAT(second.err(), HasSubstr(folder.path() + ": another laglab is using it"));
    }
}

TEST(StoppedRunner, DoesNotHoldUpItsMatch) {
    TempFolder folder;
    // The ticks make several times the events that the stream to the runner can hold.
    Program run({"run", "--transport", "udp", folder.write("ticks.yaml", R"(
attributes: {Body: {Ticks: 0}}
effects:
  Tick: {duration: 2s, period: 1ms, modifiers: [{attribute: Ticks, add: 1}]}
abilities:
  Begin:
    policy: server-only
    script: |
      print("it begins")
      for n = 1, 10 do apply("Tick") end
      await(delay(2))
      print("it is over")
players: {p1: {abilities: [Begin]}}
duration: 2.5s
script: [{at: 0, by: server, activate: Begin, for: p1}]
expect: [{view: server, attribute: Ticks, is: 20010}])")});
    ASSERT_TRUE(says(run, "it begins")) << run.err();
    suspend(run);
    EXPECT_TRUE(says(run, "it is over"));
    kill(run.id(), SIGCONT);
    EXPECT_EQ(run.finish(), 0) << run.out() << run.err();
}

TEST(UnansweredTcpClient, EndsAtCtrlCOrElseAfterItsTimeout) {
    TempFolder folder;
    const FullListener server;
    const std::vector<std::string> command{"client", folder.write("resting.yaml", resting),
                                           "--transport=tcp", "--connect",
                                           std::to_string(server.port())};
    Program interrupted(command);
    ASSERT_TRUE(says(interrupted, "connecting to"));
    Program patient(command);
    kill(interrupted.id(), SIGINT);
    EXPECT_EQ(interrupted.finish(), -SIGINT);
    EXPECT_THAT(patient.err(), testing::Not(HasSubstr("timed out")));
    // The system alone would try for longer than `says` waits.
    ASSERT_TRUE(says(patient, "timed out; is a server running there"));
    EXPECT_EQ(patient.finish(), 3);
}

TEST(StoppedProxy, ReportsWhatTheSystemDroppedMeanwhile) {
    Mailbox unread;
    const auto target = net::listen(net::Protocol::udp, {}, unread);
    const auto output_with = [&](const std::string& option) {
        Program proxy({"proxy", "--listen", "0", "--to",
                       std::to_string(target->local_address().port), option});
        const auto client = net::connect(net::Protocol::udp, {.port = port_of(proxy)}, unread);
        suspend(proxy);
        for (int sent = 0; sent < 20'000; ++sent) {
            client->send(net::PeerId::server, net::Bytes(1000));
        }
        kill(proxy.id(), SIGINT);
        kill(proxy.id(), SIGCONT);
        EXPECT_EQ(proxy.finish(), 0);
        return proxy.out();
    };
    // The socket holds at most 8 MiB.
    const auto up = nlohmann::json::parse(output_with("--json"))["up"];
    EXPECT_GT(up["dropped"]["unread"], 11'000);
    EXPECT_GT(up["observed"]["loss"], 0.55);
    EXPECT_THAT(output_with("--every=1h"), HasSubstr("packets dropped unread by the system"));
}

} // namespace
} // namespace laglab::test
