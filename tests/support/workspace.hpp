#pragma once

#include "tests/support/program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace laglab::test {

// A folder in which the command is run, so that a test names its files as a user would.
class Workspace : public testing::Test {
public:
    TempFolder folder;

    // `line` is for a shell, with `laglab` on its path.
    [[nodiscard]] Program start(const std::string& line) const {
        return Program({"-c", R"(cd "$1" && PATH="$(dirname "$2"):$PATH" && )" + line, "sh",
                        folder.path(), LAGLAB_PROGRAM},
                       "/bin/sh");
    }

    // Checks the exit status, and returns both streams.
    std::string shell(int status, const std::string& line) {
        Program program = start(line);
        EXPECT_EQ(program.finish(), status) << line << '\n' << program.out() << program.err();
        return program.out() + program.err();
    }

    [[nodiscard]] nlohmann::json json_of(int status, const std::string& line) const {
        Program program = start(line + " --json");
        EXPECT_EQ(program.finish(), status) << line << '\n' << program.out() << program.err();
        return nlohmann::json::parse(program.out());
    }
};

} // namespace laglab::test
