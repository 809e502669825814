// Follows each page of the manual as a reader would, in a folder of its own.
//
//     yaml   with `# NAME` as its first line: is saved under that name
//     diff   changes the file that was saved last
//     sh     is run. A command exits with 1 if its comment starts with `fails`, and else with 0
//     text   has lines that the last command printed
#include "tests/manual/pages.hpp"
#include "tests/support/program.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using testing::AnyOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    const std::size_t at = text.find(from);
    return at == std::string::npos ? text : text.replace(at, from.size(), to);
}

class ManualPage : public testing::TestWithParam<std::string> {
public:
    ManualPage() {
        for (const std::string name : {"examples", "scenarios"}) {
            std::filesystem::copy(project_path(name), folder_.path() + "/" + name,
                                  std::filesystem::copy_options::recursive);
        }
        // Other pages speak of the README's scenario, and of the reader's own pings.
        for (const CodeBlock& block : code_blocks_in("README.md")) {
            save(block);
        }
        folder_.write("my-ping.txt", "PING localhost (127.0.0.1) 56(84) bytes of data.\n"
                                     "64 bytes from 127.0.0.1: icmp_seq=1 ttl=64 time=210 ms\n"
                                     "64 bytes from 127.0.0.1: icmp_seq=2 ttl=64 time=190 ms\n");
    }

    void follow(const CodeBlock& block) {
        save(block);
        if (block.language == "diff") {
            change(block);
        }
        for (const std::string& line : block.lines) {
            SCOPED_TRACE(line);
            if (block.language == "text" && line != "...") {
                EXPECT_THAT(printed_, HasSubstr(line));
            } else if (block.language == "sh" && line.starts_with("laglab ")) {
                run(line);
            } else if (block.language == "sh") {
                // `.ci/run` and `tools/dev slurm` try these, which build or need root.
                EXPECT_THAT(line, AnyOf(StartsWith("tools/"), StartsWith("sudo apt-get install")));
            }
        }
    }

private:
    void save(const CodeBlock& block) {
        if (block.language == "yaml" && block.text.starts_with("# ") &&
            block.lines.front().ends_with(".yaml")) {
            saved_ = block.lines.front().substr(2);
            folder_.write(saved_, block.text);
        }
    }

    void change(const CodeBlock& block) {
        std::string before;
        std::string after;
        for (const std::string& line : block.lines) {
            (line.starts_with('-') ? before : after) += line.substr(1) + "\n";
        }
        ASSERT_THAT(folder_.read(saved_), HasSubstr(before));
        folder_.write(saved_, replaced(folder_.read(saved_), before, after));
    }

    [[nodiscard]] std::unique_ptr<Program> start(const std::string& command) const {
        const std::string script = R"(cd "$1" && PATH="$(dirname "$2"):$PATH" && exec )" + command;
        return std::make_unique<Program>(
            std::vector<std::string>{"-c", script, "sh", folder_.path(), LAGLAB_FAST_PROGRAM},
            "/bin/sh");
    }

    // What would run until Ctrl-C gets an end, and every address becomes a free one on loopback.
    std::string made_local(std::string command) {
        command =
            replaced(replaced(command, " --bind 192.168.1.20", ""), " --connect 192.168.1.20", "");
        if (command.starts_with("laglab proxy")) {
            server_ = start("laglab server shot.yaml --port 0");
            command = replaced(replaced(command, " --listen 7778", ""), "7777",
                               std::to_string(port_of(*server_))) +
                      " --listen 0 --for 1s";
        } else if (command.starts_with("laglab server")) {
            command = replaced(command, " &", "") + " --port 0";
        } else if (command.starts_with("laglab client")) {
            command += " --connect " + std::to_string(port_of(*server_));
        }
        const bool is_endless = command.starts_with("laglab playtest") ||
                                command.find("kit:arena") != std::string::npos;
        return is_endless ? command + " --for 2s" : command;
    }

    void run(const std::string& line) {
        const std::string command = made_local(line.substr(0, line.find(" #")));
        if (command.starts_with("laglab server")) {
            server_ = start(command);
            return;
        }
        std::unique_ptr<Program> program = start(command);
        // Real processes on a busy machine may fall behind, and then say so.
        for (int tries = 1; tries < 10 && program->finish() == 3 &&
                            program->err().find("a less busy machine") != std::string::npos;
             ++tries) {
            program = start(command);
        }
        EXPECT_EQ(program->finish(), line.find("# fails") == std::string::npos ? 0 : 1)
            << program->out() << program->err();
        printed_ = program->out();
    }

    TempFolder folder_;
    std::string saved_;
    std::string printed_;
    std::unique_ptr<Program> server_;
};

TEST_P(ManualPage, WorksAsItIsWritten) {
    for (const CodeBlock& block : code_blocks_in(GetParam())) {
        follow(block);
    }
}

std::vector<std::string> pages_with_commands() {
    std::vector<std::string> pages = manual_pages();
    std::erase_if(pages, [](const std::string& page) {
        return std::ranges::count(code_blocks_in(page), "sh", &CodeBlock::language) == 0;
    });
    return pages;
}

INSTANTIATE_TEST_SUITE_P(Manual, ManualPage, testing::ValuesIn(pages_with_commands()),
                         [](const auto& page) {
                             std::string name = std::filesystem::path(page.param).stem();
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

} // namespace
} // namespace laglab::test
