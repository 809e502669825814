// How to meet a failure in Unreal, whose packet emulation cannot aim at a message.
#pragma once

#include "sim/loading/draft.hpp"
#include "sim/search/probe.hpp"

namespace laglab::sim {

struct Emulation {
    struct Console {
        std::string player;
        std::vector<std::string> commands;
    };

    std::vector<Console> consoles; // For each client.
    // Of laglab's own runs under those settings, and with no aimed fault.
    std::uint64_t tries = 0;
    std::uint64_t hits = 0;
};

// Starts from the draft's links, and adds the mildest jitter and loss that stand in for its faults.
Emulation nearest_emulation(const Draft& draft, const Symptom& symptom, unsigned jobs);

} // namespace laglab::sim
