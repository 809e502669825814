#pragma once

#include "sim/checks/result.hpp"
#include "sim/model/scenario.hpp"

#include <functional>

namespace laglab::sim {

// Whether a timeline should show the event. Routine traffic and bookkeeping are left out.
bool is_noteworthy(const Event& event);

// Adds the events that led to each thing that failed the run. Those things are known only after the
// run is judged, so `replay` must send the run's events again.
void add_lead_ups(const Scenario& scenario, Result& result,
                  const std::function<void(EventSink&)>& replay);

} // namespace laglab::sim
