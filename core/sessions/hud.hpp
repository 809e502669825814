#pragma once

#include "core/actors/actor.hpp"
#include "core/views/listeners.hpp"

namespace laglab::core {

// Binds the widgets of the definitions for a player of this machine, as a game's HUD would.
void open_hud(const Machine& machine, Listeners& listeners, const Actor& player);

} // namespace laglab::core
