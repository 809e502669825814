#pragma once

#include "sim/model/scenario.hpp"
#include "sim/report/json_parts.hpp"

namespace laglab::playtest {

using sim::Json;
using sim::json_text;

// What the page must know of a scenario to draw its events. `page/types.js` describes the shape.
Json setup_of(const sim::Scenario& scenario);

} // namespace laglab::playtest
