#pragma once

#include "sim/model/scenario.hpp"
#include "sim/run/replay_delivery.hpp"
#include "sim/run/saved_buffs.hpp"

#include <laglab/core/behaviours.hpp>

namespace laglab::sim {

struct VirtualOptions {
    net::Protocol protocol = net::Protocol::udp; // TCP overrides that of every link.
    bool skips_idle_frames = true;
    SavedBuffs* buffs = nullptr; // The server starts from these, and they take what it ends with.
    const Deliveries* deliveries = nullptr; // In place of the times at which packets arrive.
};

// Runs every machine in this thread, as fast as it can. Returns the time of the end.
// Events come in order of time, and within one instant in order of machine.
Time run_in_virtual_time(const Scenario& scenario, const Behaviours& behaviours,
                         net::FateSource& fates, EventSink& events,
                         const VirtualOptions& options = {});

} // namespace laglab::sim
