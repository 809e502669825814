#include "sim/base/os/interrupts.hpp"

#include <atomic>
#include <csignal>
#include <tuple>

namespace laglab::sim::os {
namespace {

// A signal handler can reach only a global.
std::atomic<int> noted_signal{0};

void handle_interrupts(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, handler) == SIG_IGN && signal == SIGHUP) {
            std::ignore = std::signal(signal, SIG_IGN); // Under nohup.
        }
    }
}

} // namespace

void defer_interrupts() {
    handle_interrupts([](int number) { noted_signal = number; });
}

bool is_interrupted() {
    return noted_signal != 0;
}

void stop_deferring_interrupts() {
    handle_interrupts(SIG_DFL);
}

void exit_if_interrupted() {
    if (is_interrupted()) {
        std::ignore = std::signal(noted_signal, SIG_DFL);
        std::ignore = std::raise(noted_signal);
    }
}

} // namespace laglab::sim::os
