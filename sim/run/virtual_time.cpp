#include "sim/model/ending.hpp"
#include "sim/run/runner.hpp"
#include "sim/run/simulated_machine.hpp"

namespace laglab::sim {

Time run_in_virtual_time(const Scenario& scenario, const Behaviours& behaviours,
                         net::FateSource& fates, EventSink& events, const VirtualOptions& options) {
    std::vector<Inbox> inboxes(scenario.machine_count());
    std::vector<std::unique_ptr<SimulatedMachine>> machines;
    for (Inbox& inbox : inboxes) {
        const auto machine = static_cast<MachineId>(machines.size());
        machines.push_back(std::make_unique<SimulatedMachine>(
            scenario, behaviours, machine, options.protocol, fates, inbox, events));
        if (machine != MachineId::server) {
            const net::Token token{index_of(machine)};
            machines.front()->connect(machine, token);
            machines.back()->connect(MachineId::server, token);
        }
    }
    Runtime& server = machines.front()->runtime();
    if (options.buffs != nullptr) {
        options.buffs->give_to(server);
    }

    const bool is_replay = options.deliveries != nullptr;
    ReplayDelivery replay(is_replay ? *options.deliveries : Deliveries{});
    const auto next_frame_of = [&](const SimulatedMachine& simulated) {
        return options.skips_idle_frames && !is_replay ? simulated.next_busy_frame()
                                                       : simulated.next_frame();
    };
    const PacketSender sender = [&](MachineId to, const Envelope& envelope, net::ByteView packet) {
        is_replay ? replay.take(to, envelope, packet) : inboxes[index_of(to)].add(envelope, packet);
    };
    for (Time last{};;) {
        Time next = Time::max();
        for (const auto& simulated : machines) {
            next = std::min(next, next_frame_of(*simulated));
        }
        const bool all_settled =
            next > scenario.duration && std::ranges::all_of(machines, [](const auto& simulated) {
                return simulated->is_settled();
            });
        if (const std::optional<Time> end =
                end_of_run(scenario.duration, last, next, all_settled)) {
            for (const auto& simulated : machines) {
                simulated->report_final_state(*end);
            }
            if (options.buffs != nullptr) {
                options.buffs->take_from(server);
            }
            return *end;
        }
        replay.deliver(next, inboxes);
        for (const auto& simulated : machines) {
            if (next_frame_of(*simulated) == next) {
                simulated->run_frame(next, sender);
            }
        }
        last = next;
    }
}

} // namespace laglab::sim
