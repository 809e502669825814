#include "sim/drivers/virtual_time.hpp"

#include "sim/drivers/seats.hpp"
#include "sim/drivers/station.hpp"
#include "sim/scenario/ending.hpp"

namespace laglab::sim {
namespace {

using Stations = std::vector<std::unique_ptr<Station>>;

void shake_hands(const Scenario& scenario, const Stations& stations) {
    std::uint32_t tokens = 0;
    net::Lobby lobby = lobby_for(scenario, [&] { return net::Token{++tokens}; });
    net::Hello hello{.definitions = scenario.fingerprint};
    for (const Client& client : scenario.clients) {
        hello.player = client.player;
        ++hello.nonce;
        const auto welcome = std::get<net::Welcome>(lobby.admit(hello));
        stations.front()->connect(welcome.machine, welcome.token);
        stations[index_of(welcome.machine)]->connect(MachineId::server, welcome.token);
    }
}

} // namespace

Time run_in_virtual_time(const Scenario& scenario, const Behaviours& behaviours,
                         net::FateSource& fates, EventSink& events, const VirtualOptions& options) {
    Stations stations;
    for (std::size_t machine = 0; machine < scenario.machine_count(); ++machine) {
        stations.push_back(std::make_unique<Station>(scenario, behaviours,
                                                     static_cast<MachineId>(machine),
                                                     options.protocol, fates, events));
    }
    shake_hands(scenario, stations);
    Runtime& server = stations.front()->runtime();
    if (options.buffs != nullptr) {
        options.buffs->give_to(server);
    }

    const auto next_frame_of = [&](const Station& station) {
        return options.skips_idle_frames ? station.next_busy_frame() : station.next_frame();
    };
    std::size_t running = 0;
    const Station::Carrier carrier = [&](MachineId to, Time arrival, net::ByteView packet) {
        stations[index_of(to)]->deliver(static_cast<MachineId>(running), arrival, packet);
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
        for (running = 0; running < stations.size(); ++running) {
            if (next_frame_of(*stations[running]) == next) {
                stations[running]->run_frame(next, carrier);
            }
        }
        last = next;
    }
}

} // namespace laglab::sim
