#pragma once

#include "sim/search/explore_plan.hpp"
#include "sim/search/trial_runner.hpp"

namespace laglab::sim {

// Returns false to stop.
using VisitRun = std::function<bool(const Trial&, const TrialResult&)>;

// Whether a seed makes a difference to its links.
bool has_random_links(const Scenario& scenario);

// Makes the runs of one try, which follow from its number: one with its inputs, and then one for
// each fault that it adds. Each try has a mix of faults of its own, since a bug that needs three
// drops is rare where all sorts are equally likely. `as_written` is the scenario's own run.
void make_random_try(const Scenario& scenario, const ExplorePlan& plan,
                     const TrialResult& as_written, std::uint64_t number, TrialRunner& trial_runner,
                     const VisitRun& visit);

} // namespace laglab::sim
