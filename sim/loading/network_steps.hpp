// The steps of a script that act on links, connections and machines, and not on the game.
#pragma once

#include "sim/loading/loader.hpp"

namespace laglab::sim {

// A step that has one of these keys is such a step.
Words network_verbs();
// Adds it to the scenario's plan. Returns the time until which it has something to do.
Time load_network_step(Loader& loader, const yaml::Node& node);

} // namespace laglab::sim
