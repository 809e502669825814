#pragma once

#include "sim/model/scenario.hpp"

#include <nlohmann/json_fwd.hpp>

namespace laglab::sim {

// An event as a trace holds it: by names, so that it can be read without the definitions.
nlohmann::ordered_json event_record(const Scenario& scenario, const Event& event);

} // namespace laglab::sim
