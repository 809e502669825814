#pragma once

#include "sim/load/links/link_steps.hpp"
#include "sim/load/records/shape.hpp"
#include "sim/load/sections/loader.hpp"

namespace laglab::sim {

// One step that acts on the game, and not on the network. Throws InputError.
Step read_game_step(Loader& loader, const yaml::Node& node, bool has_end = false);

// A verb that may be added while a run goes on.
struct LiveVerb {
    const Key& key;
    std::string_view typed; // What a player types after it. Empty if only the server may use it.
};

std::vector<LiveVerb> live_verbs();

// The rest are for the steps that act on links, connections and machines, and not on the game.

extern const Shape network_step_shape;

// A step that has one of these keys is such a step.
Words network_verbs();
bool is_network_step(const yaml::Node& step);

// From when until when one of them has something to do.
Span span_of_network_step(Loader& loader, const yaml::Node& node);

// The client whose link the step changes, or the server for every link.
MachineId owner_of_link_step(const Scenario& scenario, const yaml::Node& node);
using OwnedLinkSteps = std::vector<std::pair<MachineId, LinkStep>>;
net::LinkChanges changes_of_link(const Scenario& scenario, MachineId client,
                                 const OwnedLinkSteps& steps);

// The machine of a player who has a client.
MachineId read_client(const Scenario& scenario, const yaml::Node& node);

} // namespace laglab::sim
