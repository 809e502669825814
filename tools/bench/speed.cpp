// How fast virtual time runs, beside its peers and beside itself at ten times the size.
#include "sim/run/runner.hpp"
#include "tools/bench/main.hpp"
#include "tools/bench/peers/bare_heap.hpp"
#include "tools/bench/workloads.hpp"

#include <benchmark/benchmark.h>

#include <map>

namespace laglab::bench {
namespace {

// Keeps each benchmark's median, in milliseconds, and what one iteration of it delivered.
class Medians final : public benchmark::ConsoleReporter {
public:
    Medians() : ConsoleReporter(OO_Tabular) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& result : runs) {
            if (result.aggregate_name == "median") {
                ConsoleReporter::ReportRuns({result});
                medians_[result.run_name.function_name] = {result.GetAdjustedCPUTime(),
                                                           result.counters.at("delivered").value};
            }
        }
    }

    void print_ratio(std::string_view what, const std::string& of, const std::string& to,
                     std::string_view target, bool is_per_delivery = false) const {
        if (medians_.contains(of) && medians_.contains(to)) {
            const auto [time, delivered] = medians_.at(of);
            const auto [other_time, other_delivered] = medians_.at(to);
            fmt::print("{:<56}{:6.2f}  (to reach: {})\n", what,
                       time / other_time * (is_per_delivery ? other_delivered / delivered : 1),
                       target);
        }
    }

    void print_pace(const std::string& name, double simulated_ms) const {
        if (medians_.contains(name)) {
            fmt::print("{:<56}{:6.2f}  (to reach: 10 or more)\n", "real time / " + name,
                       simulated_ms / medians_.at(name).first);
        }
    }

private:
    std::map<std::string, std::pair<double, double>> medians_;
};

template <class Measure>
void add_benchmark(const std::string& name, const Measure& measure) {
    benchmark::RegisterBenchmark(name.c_str(), measure)
        ->Unit(benchmark::kMillisecond)
        ->Repetitions(5);
}

void add_peer(const std::string& name, std::size_t (*carry)()) {
    add_benchmark(name, [carry](benchmark::State& state) {
        while (state.KeepRunning()) {
            state.counters["delivered"] = static_cast<double>(carry());
        }
    });
}

// Messages and values of state, to all clients.
double updates_in(const sim::Scenario& scenario) {
    struct Counter final : EventSink {
        double updates = 0;
        void on_event(const Event& event) override {
            if (event.kind == EventKind::packet_carried && event.machine == MachineId::server) {
                ++updates;
            }
        }
    } counter;
    if (!sim::Runner(scenario).run(1, {.watcher = &counter}).passed()) {
        throw std::runtime_error(scenario.file() + " failed");
    }
    return counter.updates;
}

void add_workload(const std::string& name, const Workload& workload) {
    add_benchmark(name, [workload, updates = std::make_shared<double>()](benchmark::State& state) {
        const sim::Scenario scenario = workload.load();
        *updates = *updates > 0 ? *updates : updates_in(scenario);
        sim::Runner runner(scenario);
        while (state.KeepRunning()) {
            benchmark::DoNotOptimize(runner.run(1).digest);
        }
        state.counters["delivered"] = *updates;
    });
}

} // namespace

void run(std::span<char*> arguments) {
    auto count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());

    add_workload("firing", firing(8));
    add_peer("bare-heap", carry_on_a_bare_heap);
#ifdef LAGLAB_HAS_NS3
    add_peer("ns-3", star::carry_in_ns3);
#else
    fmt::print("ns-3 is left out: install libns3-dev, and run this again.\n");
#endif
    add_workload("firing-600s", firing(8).with("duration=600s"));
    add_workload("10-effects", firing_under_effects(10));
    add_workload("100-effects", firing_under_effects(100));
    add_workload("10-standing", standing_brawl(10));
    add_workload("100-standing", standing_brawl(100));
    add_workload("10-strafing", brawl(10));
    add_workload("100-strafing", brawl(100));

    Medians medians;
    benchmark::RunSpecifiedBenchmarks(&medians);
    fmt::print("\n");
    medians.print_ratio("ns-3 / firing", "ns-3", "firing", "15 or more");
    medians.print_ratio("firing / bare heap", "firing", "bare-heap", "5 or less");
    medians.print_ratio("10 times the duration", "firing-600s", "firing", "11 or less");
    medians.print_ratio("10 times the effects", "100-effects", "10-effects", "11 or less");
    for (const std::string kind : {"standing", "strafing"}) {
        medians.print_ratio("time for each update, 100 / 10 " + kind, "100-" + kind, "10-" + kind,
                            "1.5 or less", true);
        medians.print_pace("100-" + kind, 10'000);
    }
}

} // namespace laglab::bench
