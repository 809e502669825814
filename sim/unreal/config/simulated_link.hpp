// The link that Unreal's packet simulation makes.
#pragma once

#include "sim/unreal/config/engine_settings.hpp"

#include <laglab/net/link.hpp>

namespace laglab::sim {

// The processes that have the settings. All that start from one project read its ini file.
enum class Ends : std::uint8_t { both, client, server };

// Adds a warning for each setting that another one switches off, or that is only approximated.
net::LinkSettings simulated_link(const PacketSimulation& simulation, Ends ends,
                                 ImportWarnings& warnings);

// "[PacketSimulationSettings]", or "the profile 'Bad'".
std::string title_of(const PacketSimulation& simulation);

} // namespace laglab::sim
