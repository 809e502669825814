#include "sim/model/scenario.hpp"

#include "core/base/random.hpp"

namespace laglab::sim {

FrameClock Scenario::clock_of(MachineId machine) const {
    const bool is_server = machine == MachineId::server;
    if (has_free_clocks()) {
        constexpr std::uint64_t clock_salt = 0x636c6f636b; // Apart from the seed's other draws.
        return FrameClock::free_running((is_server ? server_clock : client_clock).rate,
                                        Random({clock_seed, clock_salt, index_of(machine)}).next());
    }
    return is_server ? server_clock : FrameClock{client_clock.rate, client(machine).phase};
}

std::set<SourceLine> Scenario::unplayed_steps() const {
    std::set<SourceLine> lines(late_steps.begin(), late_steps.end());
    if (!has_free_clocks()) {
        return lines;
    }
    const Duration frame = std::max(server_clock.frame_length(), client_clock.frame_length());
    const auto check = [&](const auto& step) {
        if (step.at <= duration && step.at + (2 * frame) > duration) {
            const FrameClock clock = clock_of(step.machine);
            if (clock.time_of(clock.frame_for(step.at)) > duration) {
                lines.insert(step.line);
            }
        }
    };
    std::ranges::for_each(steps, check);
    std::ranges::for_each(network_plan.steps, check);
    return lines;
}

} // namespace laglab::sim
