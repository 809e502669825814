#include "sim/drivers/virtual_time.hpp"

#include "sim/drivers/station.hpp"
#include "sim/scenario/ending.hpp"

namespace laglab::sim {
namespace {

using Stations = std::vector<std::unique_ptr<Station>>;

Stations connected_stations(const Scenario& scenario, const Behaviours& behaviours,
                            net::Protocol protocol, net::FateSource& fates,
                            std::span<Inbox> inboxes, EventSink& events) {
    Stations stations;
    for (Inbox& inbox : inboxes) {
        const auto machine = static_cast<MachineId>(stations.size());
        stations.push_back(std::make_unique<Station>(scenario, behaviours, machine, protocol, fates,
                                                     inbox, events));
        if (machine != MachineId::server) {
            const net::Token token{index_of(machine)};
            stations.front()->connect(machine, token);
            stations.back()->connect(MachineId::server, token);
        }
    }
    return stations;
}

} // namespace

Time run_in_virtual_time(const Scenario& scenario, const Behaviours& behaviours,
                         net::FateSource& fates, EventSink& events, const VirtualOptions& options) {
    std::vector<Inbox> inboxes(scenario.machine_count());
    const Stations stations =
        connected_stations(scenario, behaviours, options.protocol, fates, inboxes, events);
    Runtime& server = stations.front()->runtime();
    if (options.buffs != nullptr) {
        options.buffs->give_to(server);
    }

    const bool is_replay = options.deliveries != nullptr;
    Courier courier(is_replay ? *options.deliveries : Deliveries{});
    const auto next_frame_of = [&](const Station& station) {
        return options.skips_idle_frames && !is_replay ? station.next_busy_frame()
                                                       : station.next_frame();
    };
    const Carrier carrier = [&](MachineId to, const Envelope& envelope, net::ByteView packet) {
        is_replay ? courier.take(to, envelope, packet)
                  : inboxes[index_of(to)].add(envelope, packet);
    };
    for (Time last{};;) {
        Time next = Time::max();
        for (const auto& station : stations) {
            next = std::min(next, next_frame_of(*station));
        }
        const bool all_settled =
            next > scenario.duration && std::ranges::all_of(stations, [](const auto& station) {
                return station->is_settled();
            });
        if (const std::optional<Time> end =
                end_of_run(scenario.duration, last, next, all_settled)) {
            for (const auto& station : stations) {
                station->report_final_state(*end);
            }
            if (options.buffs != nullptr) {
                options.buffs->take_from(server);
            }
            return *end;
        }
        courier.deliver(next, inboxes);
        for (const auto& station : stations) {
            if (next_frame_of(*station) == next) {
                station->run_frame(next, carrier);
            }
        }
        last = next;
    }
}

} // namespace laglab::sim
