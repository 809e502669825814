#pragma once

#include "sim/checks/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace laglab::sim {

// "this machine fell behind: ...", for a run that had late packets.
std::string describe_lateness(const Traffic& traffic);

struct TextOptions {
    bool has_colour = false;
    std::span<const std::string> regressions{};
};

// The verdict on one run, for a terminal. A failed one ends with the command that repeats it.
std::string text_report(const Scenario& scenario, const Result& result,
                        const std::string& repeat_command, const TextOptions& options = {});

// What a script has printed, with where and when. It is not yet made safe for a terminal.
std::string printed_line(const Scenario& scenario, MachineId machine, Time time,
                         std::string_view text);

} // namespace laglab::sim
