#pragma once

#include "sim/model/step.hpp"

#include <laglab/core/runtime.hpp>

namespace laglab::sim {

// How many times a flooding client asks for each activation.
inline constexpr int flood_copies = 200;

// Keeps the runtime, to look at the victim.
Cheat make_cheat(const StartCheat& step, const Runtime& runtime);

} // namespace laglab::sim
