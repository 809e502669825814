#pragma once

#include "sim/loading/draft.hpp"
#include "sim/search/probe.hpp"

namespace laglab::sim {

struct Shrunk {
    Draft draft;
    bool is_minimal = true; // False if the scenario was too large to try every cut.
};

// Writes a failing trial into the draft, and cuts it to the fewest faults and steps that still show
// the symptom. The same arguments always give the same result.
Shrunk shrink(Draft draft, Trial trial, const Symptom& symptom, Duration delay_max);

} // namespace laglab::sim
