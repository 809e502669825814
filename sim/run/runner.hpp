#pragma once

#include "sim/checks/result.hpp"
#include "sim/run/processes.hpp"
#include "sim/run/virtual_time.hpp"
#include "sim/script/vm.hpp"

namespace laglab::sim {

struct RunOptions {
    std::variant<VirtualOptions, ProcessOptions> driver{};
    ScriptPrinter printer{};      // In virtual time. A child process prints for itself.
    EventSink* watcher = nullptr; // Also gets every event.
    // Where buffs outlast the server.
    std::optional<std::string> state_dir{};
    // In virtual time, in place of the seed's. A failed run is played twice, and asks it twice.
    net::FateSource* fates = nullptr;
    bool explains_failure = true; // Fills in what led to each failure and finding.
};

// Runs and judges one scenario, any number of times, on one thread.
class Runner {
public:
    // Keeps the scenario. Throws InputError if it is a kit.
    explicit Runner(const Scenario& scenario);

    // Throws InputError if a script fails, and RunError if the run cannot be finished, or has
    // failed only because its processes fell behind.
    Result run(std::uint64_t seed, const RunOptions& options = {});

    // The scenario's scripts, which C++ may add to or replace for runs in virtual time.
    Behaviours& behaviours() { return vm_.behaviours(); }

private:
    Result run_seeded(const Scenario& scenario, std::uint64_t seed, const RunOptions& options);
    void throw_if_only_late(const Scenario& scenario, std::uint64_t seed, const RunOptions& options,
                            std::optional<SavedBuffs> buffs, const Result& result);
    Time drive(const Scenario& scenario, std::uint64_t seed, const RunOptions& options,
               std::optional<SavedBuffs>& buffs, EventSink& events);

    const Scenario& scenario_;
    LuaVm vm_;
};

} // namespace laglab::sim
