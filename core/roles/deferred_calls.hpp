#pragma once

#include "core/abilities/abilities.hpp"

namespace laglab::core {

// Under graceful-end, holds an owner's end until the server's run has caught up, and keeps what
// follows it in order. Stock GAS takes every call at once, before the frame's timers.
class DeferredCalls {
public:
    using Handle = std::function<void(MachineId from, const Message& message)>;

    DeferredCalls(const Machine& machine, const Abilities& abilities, Handle handle)
        : machine_(machine), abilities_(abilities), handle_(std::move(handle)) {}

    // Hands it on at once, if it need not wait.
    void take(MachineId from, const Message& message);
    // Call after each frame's timers.
    void release();
    void forget(MachineId client);
    [[nodiscard]] bool is_empty() const { return held_.empty(); }

private:
    struct Held {
        MachineId from;
        Message message;
        Time arrived;
    };

    [[nodiscard]] bool must_wait_for_its_run(const Message& message, Time arrived) const;
    [[nodiscard]] bool holds_any_of(MachineId client) const;

    const Machine& machine_;
    const Abilities& abilities_;
    Handle handle_;
    std::vector<Held> held_;
};

} // namespace laglab::core
