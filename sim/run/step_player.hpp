#pragma once

#include "sim/model/scenario.hpp"
#include "sim/run/bot.hpp"

#include <laglab/core/runtime.hpp>

#include <set>

namespace laglab::sim {

// Plays the steps and the bots of a scenario that belong to one machine.
class StepPlayer {
public:
    StepPlayer(const Scenario& scenario, MachineId machine, std::uint64_t seed);

    // Takes on the steps that have been added to the scenario since.
    void take_new_steps();
    // Releases the taps of the frame before, then plays what is due, in order of time and of file.
    void play_due(Time now, Runtime& runtime);
    [[nodiscard]] Time next_due() const; // Time::max() if nothing is.

private:
    struct PendingStep {
        Time due;
        std::size_t step;
        std::uint64_t done = 0;

        friend auto operator<=>(const PendingStep&, const PendingStep&) = default;
    };

    void play(std::size_t position, Time now, Runtime& runtime);

    const std::vector<Step>& steps_;
    MachineId machine_;
    std::size_t steps_taken_ = 0;
    std::set<PendingStep> pending_;
    std::vector<std::size_t> taps_held_;
    std::vector<Bot> bots_;
};

// Keeps the runtime, to look at the victim.
Cheat make_cheat(const StartCheat& step, const Runtime& runtime);

} // namespace laglab::sim
