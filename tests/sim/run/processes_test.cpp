// The supervisor, with shell scripts in place of laglab.
#include "sim/report/text.hpp"
#include "sim/run/process_messages.hpp"
#include "sim/run/run_error.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include <filesystem>

namespace laglab::test {
namespace {

using testing::MatchesRegex;

std::string complaint_about(std::string_view script, std::chrono::milliseconds silence_max) {
    TempFolder folder;
    const std::string program = folder.write("fake", script);
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    const sim::Scenario scenario = load_text("players: {p1: }");
    try {
        sim::Runner(scenario).run(
            1, {sim::ProcessOptions{.program = program, .silence_max = silence_max}});
        return "";
    } catch (const sim::RunError& error) {
        return error.what();
    }
}

TEST(Supervisor, NamesAChildThatExits) {
    EXPECT_THAT(complaint_about("#!/bin/sh\nexit 5\n", std::chrono::minutes(2)),
                MatchesRegex("the server .process [0-9]+. exited with status 5 before the run.*"));
}

TEST(Supervisor, NamesAChildThatCannotStart) {
    EXPECT_THAT(complaint_about("#!/no/such/shell\n", std::chrono::minutes(2)),
                MatchesRegex("the server could not be started: No such file or directory"));
}

TEST(Supervisor, NamesAChildThatHangs) {
    EXPECT_THAT(
        complaint_about("#!/bin/sh\nexec sleep 100\n", std::chrono::milliseconds(200)),
        MatchesRegex("the server .process [0-9]+. does not respond: it was silent for 200ms"));
}

// The verdict on children who report that Ammo ends at 7, after a packet that came late or not.
std::string verdict_on_children(const std::string& expected_ammo, bool has_late_packet) {
    TempFolder folder;
    for (const MachineId machine : {MachineId::server, MachineId{1}}) {
        net::Bytes stream;
        sim::append_message(stream, sim::process_message::Listening{1});
        if (has_late_packet && machine == MachineId::server) {
            sim::append_message(
                stream, Event{.kind = EventKind::fell_behind, .subject = 1, .related = 50'000});
        }
        sim::append_message(
            stream, Event{.machine = machine, .kind = EventKind::attribute_changed, .value = 7});
        sim::append_message(stream, sim::process_message::FrameDone{Time{0}, true});
        sim::append_message(stream, sim::process_message::FrameDone{Time::max(), true});
        sim::append_message(stream, sim::process_message::End{});
        std::string text(stream.size(), ' ');
        std::ranges::transform(stream, text.begin(), std::to_integer<char>);
        folder.write(machine == MachineId::server ? "server" : "client", text);
    }
    const std::string program = folder.write("fake", "#!/bin/sh\ncat \"${0%/*}/$1\" >&4\n");
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    const sim::Scenario scenario = load_text("attributes: {Weapon: {Ammo: 5}}\nplayers: {p1: }\n"
                                             "expect: [{view: p1, attribute: Ammo, is: " +
                                             expected_ammo + "}]");
    try {
        const sim::Result result =
            sim::Runner(scenario).run(1, {sim::ProcessOptions{.program = program}});
        return sim::text_report(scenario, result, "");
    } catch (const sim::RunError& error) {
        return error.what();
    }
}

TEST(Supervisor, BlamesAMachineThatFellBehindUnlessVirtualTimeFailsToo) {
    using testing::StartsWith;
    EXPECT_THAT(verdict_on_children("5", true),
                StartsWith("this machine fell behind: 1 packet missed a frame, by up to 50ms. The "
                           "scenario failed here but passes in virtual time"));
    EXPECT_THAT(verdict_on_children("5", false), StartsWith("FAIL"));
    EXPECT_THAT(verdict_on_children("6", true), StartsWith("FAIL"));
    EXPECT_THAT(verdict_on_children("7", true),
                testing::AllOf(StartsWith("PASS"), testing::HasSubstr("fell behind")));
}

} // namespace
} // namespace laglab::test
