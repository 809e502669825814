#include "sim/base/os/terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#include <uv.h>

#include <cerrno>
#include <cstdlib>
#include <string_view>

namespace laglab::sim::os {

void reserve_standard_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) == -1) {
            open("/dev/null", O_RDONLY); // Writing to it still fails.
        }
    }
}

bool is_terminal(std::FILE* stream) {
    const char* kind = std::getenv("TERM");
    return uv_guess_handle(fileno(stream)) == UV_TTY &&
           (kind == nullptr || std::string_view(kind) != "dumb");
}

// libuv would make the input non-blocking for the shell too, and cannot wait on a file.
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

} // namespace laglab::sim::os
