#pragma once

#include <laglab/core/types.hpp>

#include <functional>
#include <string>

namespace laglab::sim {

// Takes what a script prints.
using ScriptPrinter = std::function<void(MachineId, Time, const std::string&)>;

} // namespace laglab::sim
