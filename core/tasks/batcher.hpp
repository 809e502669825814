#pragma once

#include <laglab/core/protocol.hpp>

namespace laglab::core {

// FScopedServerAbilityRPCBatcher. It stands before the outbox, and merges an activation with the
// target data and the end that follow it in the same call stack. Anything else that is sent closes
// the batch first, to keep the order.
class Batcher final : public Outbox {
public:
    explicit Batcher(Outbox& next) : next_(next) {}

    void open(const TryActivate& start);
    void close();
    [[nodiscard]] bool takes_targets_of(ActivationId activation) const;

    void send(MachineId to, const Message& message) override;
    void send_state(std::span<const MachineId> to, const Field& field) override {
        next_.send_state(to, field);
    }
    void drop(MachineId client) override { next_.drop(client); }

private:
    Outbox& next_;
    std::optional<BatchedActivation> batch_;
};

} // namespace laglab::core
