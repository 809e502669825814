#pragma once

#include "core/actors/actor.hpp"

namespace laglab::core {

// Emits what this machine shows of the actor, as far as machines are meant to agree on it.
void report_final_state(const Machine& machine, const Actor& actor);

} // namespace laglab::core
