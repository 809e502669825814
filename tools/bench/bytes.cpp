// The bytes of one confirmed rifle shot, beside what the links carry while nobody does anything.
#include "sim/run/runner.hpp"
#include "tools/bench/main.hpp"
#include "tools/bench/workloads.hpp"

#include <map>

namespace laglab::bench {
namespace {

// From the press to the last acknowledgement.
std::map<std::pair<MachineId, MachineId>, float> bytes_by_link(const sim::Scenario& scenario) {
    struct Meter final : EventSink {
        sim::Span span{std::chrono::milliseconds(1000), std::chrono::milliseconds(1260)};
        std::map<std::pair<MachineId, MachineId>, float> bytes{};
        void on_event(const Event& event) override {
            if (event.kind == EventKind::packet_sent && event.time >= span.from &&
                event.time <= span.to) {
                bytes[{event.machine, MachineId{event.subject}}] += event.value;
            }
        }
    } meter;

    sim::Runner(scenario).run(1, {.watcher = &meter, .explains_failure = false});
    return meter.bytes;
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
