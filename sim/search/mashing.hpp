// Inputs that no script has, and which expectations still count beside them.
#pragma once

#include "sim/search/dice.hpp"
#include "sim/search/probe.hpp"

namespace laglab::sim {

// For every player who has a button, in order of time.
std::vector<Step> mash_buttons(const Scenario& scenario, Dice& dice);

// Most expectations are about the script, and other inputs break them on any network. This waives
// those, for the runs of one try.
class Waiver {
public:
    // Keeps the scenario and the prober.
    Waiver(const Scenario& scenario, Prober& prober) : scenario_(scenario), prober_(prober) {}

    // Moves them from the probe's symptoms to its waived places.
    void apply(const Trial& trial, Probe& probe);

private:
    const Scenario& scenario_;
    Prober& prober_;
    std::optional<Probe> on_perfect_links_;
};

} // namespace laglab::sim
