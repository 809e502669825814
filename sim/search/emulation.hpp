// How to reproduce a failure in Unreal, whose packet emulation cannot aim at a message.
#pragma once

#include "sim/search/trial_runner.hpp"

namespace laglab::sim {

struct Emulation {
    struct Console {
        std::string machine;
        std::vector<std::string> commands;
    };

    std::vector<Console> consoles; // The server's, and then each client's.
    // Of laglab's own runs under those settings, and with no aimed fault.
    std::uint64_t tries = 0;
    std::uint64_t hits = 0;
};

// Starts from the scenario's links, and adds the mildest jitter and loss that stand in for its
// faults.
Emulation nearest_emulation(const Scenario& scenario, const Symptom& symptom, Clocks clocks,
                            unsigned jobs);

} // namespace laglab::sim
