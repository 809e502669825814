#include "sim/base/os/interrupts.hpp"

#include <atomic>
#include <csignal>
#include <tuple>

namespace laglab::sim::os {
namespace {

// A signal handler can reach only a global.
std::atomic<int> noted_signal{0};

} // namespace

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
