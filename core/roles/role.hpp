#pragma once

#include <laglab/core/protocol.hpp>

#include <span>

namespace laglab::core {

// What differs between a server and a client: how each takes the other's word.
class Role {
public:
    virtual ~Role() = default;
    // False if the sender had no right to send it.
    virtual bool receive(MachineId from, const Message& message) = 0;
    virtual void receive_state(std::span<const Field> update) = 0;
    // Called once in each frame, when its timers have run.
    virtual void after_timers() = 0;
};

} // namespace laglab::core
