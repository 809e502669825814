#pragma once

#include "core/effects/application.hpp"

namespace laglab::core {

// Applying and removing effects. The server changes the state, and a client its overlay.
class Effects {
public:
    virtual ~Effects() = default;
    virtual void apply(const Application& application, Actor& target, Origin origin) = 0;
    virtual void remove(EffectId effect, Actor& target, const Origin& origin) = 0;
};

// Delivers an event on this machine, to whatever waits for it or reacts to it.
inline void send_gameplay_event(const Machine& machine, ActorId to, const GameplayEvent& event,
                                const Origin& origin) {
    machine.emit(origin, EventKind::event_sent, to, event.tag, event.magnitude);
    machine.bus.post(to, event, origin);
}

} // namespace laglab::core
