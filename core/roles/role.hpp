#pragma once

#include <laglab/core/protocol.hpp>

#include <span>

namespace laglab::core {

// What differs between a server and a client: how each handles what the other sends.
class Role {
public:
    virtual ~Role() = default;
    // Called at the start of the first frame.
    virtual void start() = 0;
    // False if the sender had no right to send it.
    virtual bool receive(MachineId from, const Message& message) = 0;
    virtual void receive_state(std::span<const Field> update) = 0;
    virtual void disconnect(MachineId peer) = 0;
    // Called once in each frame, when its timers have run.
    virtual void after_timers() = 0;
    // When something that it is holding back must go out.
    [[nodiscard]] virtual std::optional<Time> next_update() const = 0;
};

} // namespace laglab::core
