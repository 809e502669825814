#pragma once

#include <string>

namespace laglab::sim {

// The JSON Schema of a scenario, for editors.
std::string scenario_schema();

} // namespace laglab::sim
