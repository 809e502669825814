// Inputs that no script has, and which expectations still count beside them.
#pragma once

#include "sim/search/dice.hpp"
#include "sim/search/trial_runner.hpp"

namespace laglab::sim {

// For every player who has a button, in order of time.
std::vector<Step> mash_buttons(const Scenario& scenario, Dice& dice);

// Most expectations are about the script, and other inputs break them on any network. This waives
// those, for the runs of one try.
class Waiver {
public:
    // Keeps the scenario and the trial runner.
    Waiver(const Scenario& scenario, TrialRunner& trial_runner)
        : scenario_(scenario), trial_runner_(trial_runner) {}

    // Moves them from the result's symptoms to its waived places.
    void apply(const Trial& trial, TrialResult& tried);

private:
    const Scenario& scenario_;
    TrialRunner& trial_runner_;
    std::optional<TrialResult> on_perfect_links_;
};

} // namespace laglab::sim
