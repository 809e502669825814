// 64 real client processes on loopback, beside the same match in virtual time.
#include "sim/base/text/units.hpp"
#include "sim/run/runner.hpp"
#include "tools/bench/main.hpp"
#include "tools/bench/workloads.hpp"

namespace laglab::bench {
namespace {

// A packet misses its frame if its sender has fallen behind by more than the link's delay.
struct LatePackets final : EventSink {
    int of_server = 0;
    int of_clients = 0;

    void on_event(const Event& event) override {
        if (event.kind == EventKind::fell_behind) {
            ++(event.machine == MachineId::server ? of_clients : of_server);
        }
    }
};

void measure(std::string_view name, net::Protocol protocol) {
    const Workload workload = firing(64).with("rules.server_rate=30");
    const sim::Scenario scenario = workload.load();
    sim::Runner runner(scenario);
    LatePackets late;
    const sim::Result real =
        runner.run(1, {.driver = sim::ProcessOptions{protocol, LAGLAB_PROGRAM, workload.options()},
                       .watcher = &late});
    const sim::Result ideal = runner.run(1, {sim::VirtualOptions{protocol}});
    fmt::print("{}: {:.2f} s of play took {:.2f} s, with {} error findings and {} digest as in "
               "virtual time\n"
               "     of {} packets, {} of the server's and {} of the clients' missed their frame\n",
               name, sim::to_seconds(real.metrics.simulated), sim::to_seconds(real.metrics.wall),
               std::ranges::count_if(real.findings, &sim::Finding::fails_run),
               real.digest == ideal.digest ? "the same" : "not the same",
               real.metrics.traffic.packets, late.of_server, late.of_clients);
}

} // namespace

void run(std::span<char*> /*arguments*/) {
    measure("UDP", net::Protocol::udp);
    measure("TCP", net::Protocol::tcp);
}

} // namespace laglab::bench
