#include "sim/base/os/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>

namespace laglab::sim::os {
namespace {

constexpr int could_not_execute = 127;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler has nothing else.
std::atomic<int> noted_signal{0};

[[noreturn]] void throw_errno(const char* what) {
    throw std::system_error(errno, std::generic_category(), what);
}

// Other threads may have held locks at the fork, so this makes only system calls.
[[noreturn]] void become(char* const* arguments, int stream, pid_t parent) {
    // A group of its own keeps the terminal's Ctrl-C from it, so the runner alone decides.
    setpgid(0, 0);
    std::ignore = std::signal(SIGTTOU, SIG_IGN);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (getppid() == parent && dup2(stream, STDIN_FILENO) != -1 &&
        dup2(STDERR_FILENO, STDOUT_FILENO) != -1) {
        execv(arguments[0], arguments);
    }
    _exit(could_not_execute);
}

} // namespace

Stream Stream::to_parent() {
    return Stream(STDIN_FILENO);
}

bool Stream::write(net::ByteView bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(sent));
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

void Stream::write_some(net::Bytes& bytes) const {
    const ssize_t sent = send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    bytes.erase(bytes.begin(), bytes.begin() + std::max<ssize_t>(sent, 0));
}

void Stream::close() const {
    shutdown(descriptor_, SHUT_RDWR);
    ::close(descriptor_);
}

void Stream::prepare_to_listen() const {
    const int yes = 1;
    setsockopt(descriptor_, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
    fcntl(descriptor_, F_SETFD, FD_CLOEXEC);
}

bool Stream::read(net::Bytes& bytes) const {
    constexpr std::size_t block_bytes = 65536;
    bytes.resize(block_bytes);
    const ssize_t count = recv(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT);
    const bool is_open = count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
    bytes.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
    return is_open;
}

void Stream::wait_for_any(std::span<const Stream> streams, std::chrono::milliseconds limit) {
    std::vector<pollfd> watched;
    for (const Stream& stream : streams) {
        watched.push_back({stream.descriptor_, POLLIN, 0});
    }
    poll(watched.data(), watched.size(), static_cast<int>(limit.count()));
}

Child::Child(std::vector<std::string> command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);

    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw_errno("cannot make a stream for a child process");
    }
    const pid_t parent = getpid();
    id_ = fork();
    if (id_ == 0) {
        become(arguments.data(), ends[1], parent);
    }
    const int fork_error = errno;
    close(ends[1]);
    if (id_ < 0) {
        close(ends[0]);
        throw std::system_error(fork_error, std::generic_category(), "cannot start a process");
    }
    descriptor_ = ends[0];
}

Child::~Child() {
    if (!has_exited_) {
        kill(id_, SIGKILL);
        while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
        }
    }
    close(descriptor_);
}

std::string Child::await_exit() {
    using namespace std::chrono_literals;
    // Counted, and not timed, since this process may be stopped meanwhile.
    constexpr int naps_max = 2000;
    int status = 0;
    for (int naps = 0; waitpid(id_, &status, WNOHANG) == 0; ++naps) {
        if (naps == naps_max) {
            return "closed its stream";
        }
        std::this_thread::sleep_for(1ms);
    }
    has_exited_ = true;
    if (WIFSIGNALED(status)) {
        return "was killed by signal " + std::to_string(WTERMSIG(status));
    }
    return WEXITSTATUS(status) == could_not_execute
               ? "could not be started"
               : "exited with status " + std::to_string(WEXITSTATUS(status));
}

bool read_typed(std::string& text) {
    constexpr std::size_t block_bytes = 4096;
    text.clear();
    pollfd input{STDIN_FILENO, POLLIN, 0};
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    if ((foreground != -1 && foreground != getpgrp()) || poll(&input, 1, 0) <= 0) {
        return true;
    }
    text.resize(block_bytes);
    const ssize_t count = ::read(STDIN_FILENO, text.data(), text.size());
    text.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

std::string own_executable() {
    std::array<char, 4096> path{};
    const ssize_t length = readlink("/proc/self/exe", path.data(), path.size());
    if (length < 0) {
        throw_errno("cannot find the running program");
    }
    return {path.data(), static_cast<std::size_t>(length)};
}

void defer_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const auto before = std::signal(signal, [](int number) { noted_signal = number; });
        if (signal == SIGHUP && before == SIG_IGN) {
            std::ignore = std::signal(signal, SIG_IGN); // Under nohup.
        }
    }
}

bool is_interrupted() {
    return noted_signal != 0;
}

void stop_deferring_interrupts() {
    for (const int signal : {SIGINT, SIGTERM}) {
        std::ignore = std::signal(signal, SIG_DFL);
    }
}

void exit_if_interrupted() {
    if (is_interrupted()) {
        std::ignore = std::signal(noted_signal, SIG_DFL);
        std::ignore = std::raise(noted_signal);
    }
}

} // namespace laglab::sim::os
