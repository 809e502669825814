#pragma once

#include "core/actors/actor.hpp"
#include "core/views/listeners.hpp"

#include <list>

namespace laglab::core {

// The widgets of the definitions, for the players of this machine.
class Hud {
public:
    Hud(Machine& machine, Listeners& listeners) : machine_(machine), listeners_(listeners) {}

    // Binds them, as a game's HUD would.
    void open(const Actor& player);
    // Draws the gauges, which ask for their value and have no listener.
    void end_frame();

private:
    struct Widget {
        const Actor& player;
        WidgetId id;
        ListenerId binding{};
        std::optional<float> shown{};
    };

    void bind(Widget& widget, Cause cause);
    void show(Widget& widget, float value, Cause cause) const;

    Machine& machine_;
    Listeners& listeners_;
    std::list<Widget> widgets_;
    Timer next_frame_; // While a gauge runs.
};

} // namespace laglab::core
