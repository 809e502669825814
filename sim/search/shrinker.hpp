#pragma once

#include "sim/load/editable_scenario.hpp"
#include "sim/search/trial_runner.hpp"

namespace laglab::sim {

struct Shrunk {
    EditableScenario editable;
    bool is_minimal = true; // False if the scenario was too large to try every cut.
};

// Writes a failing trial into the scenario, and cuts it to the fewest faults and steps that still
// show the symptom. The same arguments always give the same result.
Shrunk shrink(EditableScenario editable, Trial trial, const Symptom& symptom, Duration delay_max);

} // namespace laglab::sim
