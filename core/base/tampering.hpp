#pragma once

#include <laglab/core/runtime.hpp>

namespace laglab::core {

// The last stop before the outbox, where a cheat can change what is sent.
class Tampering final : public Outbox {
public:
    explicit Tampering(Outbox& next) : next_(next) {}

    decltype(Cheat::tamper) tamper;

    void send(MachineId to, const Message& message) override {
        tamper ? tamper(message, next_) : next_.send(to, message);
    }
    void send_state(std::span<const MachineId> to, const Field& field) override {
        next_.send_state(to, field);
    }
    void drop(MachineId client) override { next_.drop(client); }

private:
    Outbox& next_;
};

} // namespace laglab::core
