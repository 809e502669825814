#pragma once

#include "sim/model/scenario.hpp"

namespace laglab::sim {

struct ProcessOptions {
    net::Protocol protocol = net::Protocol::udp;
    std::string program{};                // The laglab executable.
    std::vector<std::string> arguments{}; // The options that every child is also given.
    FileCache files{}; // What was loaded. Every child is given these in place of the disk.
    // A child reports every frame, so one that is silent for this long has hung.
    std::chrono::milliseconds silence_max = std::chrono::seconds(10);
    std::optional<std::string> state_dir{}; // For the server.
};

// Runs the scenario as one `laglab server` and a `laglab client` for each player, on loopback.
// Their events come in the same order as in virtual time. Returns the time of the end.
// Throws InputError for a script that fails, and RunError if a child dies or hangs.
Time run_as_processes(const Scenario& scenario, const ProcessOptions& options, EventSink& events);

} // namespace laglab::sim
