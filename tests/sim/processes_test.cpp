// The supervisor, with shell scripts in place of laglab.
#include "sim/drivers/run_error.hpp"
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
    EXPECT_THAT(complaint_about("not a program", std::chrono::minutes(2)),
                MatchesRegex("the server .* could not be started.*"));
}

TEST(Supervisor, NamesAChildThatHangs) {
    EXPECT_THAT(complaint_about("#!/bin/sh\nexec sleep 100\n", std::chrono::milliseconds(200)),
                MatchesRegex("the server .process [0-9]+. has hung: it was silent for 200ms"));
}

} // namespace
} // namespace laglab::test
