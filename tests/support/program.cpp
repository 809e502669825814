#include "tests/support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

namespace laglab::test {

Program::Program(std::vector<std::string> arguments, const char* program, std::string_view input) {
    arguments.insert(arguments.begin(), program);
    std::vector<char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    const std::string in_file = folder_.write("in", input);
    const std::string out_file = folder_.write("out", "");
    const std::string err_file = folder_.write("err", "");
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, in_file.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out_file.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err_file.c_str(), O_WRONLY, 0);
    const int error = posix_spawn(&id_, program, &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::runtime_error(std::string("cannot start ") + program);
    }
}

Program::~Program() {
    if (!status_) {
        kill(id_, SIGKILL);
        finish();
    }
}

int Program::finish() {
    if (!status_) {
        int status = 0;
        waitpid(id_, &status, 0);
        status_ = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
    }
    return *status_;
}

std::uint16_t port_of(const Program& program) {
    const std::string lead = "listening on 127.0.0.1:";
    if (!eventually([&] { return program.err().find(lead) != std::string::npos; })) {
        throw std::runtime_error("it never listened: " + program.err());
    }
    return static_cast<std::uint16_t>(
        std::stoi(program.err().substr(program.err().find(lead) + lead.size())));
}

bool eventually(const std::function<bool()>& holds) {
    using namespace std::chrono_literals;
    const auto limit = std::chrono::steady_clock::now() + 60s;
    while (!holds()) {
        if (std::chrono::steady_clock::now() > limit) {
            return false;
        }
        std::this_thread::sleep_for(5ms);
    }
    return true;
}

} // namespace laglab::test
