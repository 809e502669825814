#pragma once

#include "sim/model/scenario.hpp"

namespace laglab::sim {

// One packet that carried something, put together from its events on both machines.
struct PacketSummary {
    MachineId from{};
    MachineId to{};
    Time sent{};
    std::optional<Time> received{};
    bool is_lost = false;
    bool has_resend = false;
    bool is_routine = true; // It holds only moves and poses, of which there is a steady stream.
    PredictionKey key{};    // The first of a client's that it carries.
    std::string contents{}; // "activation Fire (key 3), end Fire".
};

// In the order of sending.
std::vector<PacketSummary> packets_in(const Scenario& scenario, std::span<const Event> events);

} // namespace laglab::sim
