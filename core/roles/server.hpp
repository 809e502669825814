#pragma once

#include "core/abilities/abilities.hpp"
#include "core/replication/publisher.hpp"
#include "core/roles/role.hpp"

namespace laglab::core {

// Gives verdicts on what clients predicted, repeats it under their keys, and publishes the result.
class Server final : public Role {
public:
    Server(const Systems& systems, Abilities& abilities);

    bool receive(MachineId from, const Message& message) override;
    void receive_state(std::span<const Field> /*update*/) override {}
    void after_timers() override;

private:
    struct Held {
        MachineId from;
        Message message;
    };

    [[nodiscard]] bool may_send(MachineId from, const Message& message) const;
    [[nodiscard]] bool must_wait_for_timers(MachineId from, const Message& message) const;
    void handle(MachineId from, const Message& message);
    void judge(MachineId from, const TryActivate& request);
    void mark_processed(const ActivationRef& activation, PredictionKey key);

    const Systems& systems_;
    Abilities& abilities_;
    Publisher publisher_;
    std::vector<Held> held_;
};

} // namespace laglab::core
