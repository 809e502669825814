#pragma once

#include "sim/load/records/shape.hpp"
#include "sim/load/sections/loader.hpp"

namespace laglab::sim {

// One step that acts on the game, and not on the network. Throws InputError.
Step read_game_step(Loader& loader, const yaml::Node& node);

// A verb that may be added while a run goes on.
struct LiveVerb {
    const Key& key;
    std::string_view typed; // What a player types after it. Empty if only the server may use it.
};

std::vector<LiveVerb> live_verbs();

} // namespace laglab::sim
