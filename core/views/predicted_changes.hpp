#pragma once

#include "core/actors/actor.hpp"

namespace laglab::core {

// Drops the amendments that the server's state has overtaken, and derives which effects are hidden.
void apply_predicted_changes(Actor& actor);

} // namespace laglab::core
