// The bytes of one confirmed rifle shot, beside what the links carry while nobody does anything.
#include "sim/report/html.hpp"
#include "sim/run/runner.hpp"
#include "tools/bench/main.hpp"
#include "tools/bench/workloads.hpp"

#include <map>

namespace laglab::bench {
namespace {

// From the press to the last acknowledgement.
std::map<std::pair<MachineId, MachineId>, float> bytes_by_link(const sim::Scenario& scenario) {
    using namespace std::chrono_literals;
    sim::EventRecorder recorder;
    sim::Runner(scenario).run(1, {.watcher = &recorder, .explains_failure = false});
    std::map<std::pair<MachineId, MachineId>, float> bytes;
    for (const Event& event : recorder.events) {
        if (event.kind == EventKind::packet_sent && event.time >= 1s && event.time <= 1260ms) {
            bytes[{event.machine, MachineId{event.subject}}] += event.value;
        }
    }
    return bytes;
}

} // namespace

void run(std::span<char*> /*arguments*/) {
    const Workload shot{"scenarios/shooting/bytes-of-a-shot.yaml"};
    const sim::Scenario scenario = shot.load();
    auto idle = bytes_by_link(shot.with("script.1.at=1.5s").load());
    for (const auto& [link, bytes] : bytes_by_link(scenario)) {
        fmt::print("{} to {}: {} bytes more than the {} with no shot (to reach: under 100)\n",
                   scenario.name_of(link.first), scenario.name_of(link.second), bytes - idle[link],
                   idle[link]);
    }
}

} // namespace laglab::bench
