#include "sim/run/processes.hpp"

#include "sim/base/os/interrupts.hpp"
#include "sim/run/cluster.hpp"
#include "sim/run/run_error.hpp"

#include <spdlog/spdlog.h>

namespace laglab::sim {

Time run_as_processes(const Scenario& scenario, const ProcessOptions& options, EventSink& events) {
    Cluster cluster(scenario, options);
    const auto listen = [&] {
        cluster.wait();
        if (os::is_interrupted()) {
            try {
                cluster.let_server_save();
            } catch (const std::exception& error) {
                spdlog::warn("the saved buffs may be up to a second old: {}", error.what());
            }
            throw RunError("interrupted");
        }
        cluster.listen();
    };
    std::optional<Time> end;
    while (!end) {
        listen();
        end = cluster.merge(events);
    }
    for (std::size_t machine = 0; machine < scenario.machine_count(); ++machine) {
        cluster.order(static_cast<MachineId>(machine), process_message::End{*end});
    }
    while (!cluster.have_all_ended()) {
        listen();
    }
    cluster.finish(events);
    return *end;
}

} // namespace laglab::sim
