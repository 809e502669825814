// Writes what a search has tried into a scenario's tree.
#pragma once

#include "sim/load/editable_scenario.hpp"
#include "sim/search/trial_runner.hpp"

namespace laglab::sim {

// Each takes the scenario that the editable one loads as.
void write_trial(EditableScenario& editable, const Scenario& scenario, const Trial& trial);
void write_fault(EditableScenario& editable, const Scenario& scenario, const FaultRule& fault);
// In place of every client's. Of each direction it keeps delay, jitter, loss and duplicates.
void write_links(EditableScenario& editable, const Scenario& scenario,
                 std::span<const net::LinkSettings> links);
// Leaves each link its delay, and nothing else.
void steady_links(EditableScenario& editable, const Scenario& scenario);

} // namespace laglab::sim
