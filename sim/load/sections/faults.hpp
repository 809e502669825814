#pragma once

#include "sim/load/sections/loader.hpp"

namespace laglab::sim {

// One entry of `faults`. Throws InputError.
FaultRule read_fault(Loader& loader, const yaml::Node& node);

} // namespace laglab::sim
