#pragma once

#include "core/abilities/abilities.hpp"
#include "core/prediction/reconciler.hpp"
#include "core/roles/role.hpp"

namespace laglab::core {

// Takes the server's verdicts, cues and state.
class Client final : public Role {
public:
    Client(const Systems& systems, Abilities& abilities, ClientEffects& effects);

    bool receive(MachineId from, const Message& message) override;
    void receive_state(std::span<const Field> update) override { reconciler_.apply(update); }
    void after_timers() override {}

private:
    void on_accepted(const ActivationAccepted& verdict);
    void on_rejected(const ActivationRejected& verdict);

    const Systems& systems_;
    Abilities& abilities_;
    Reconciler reconciler_;
};

} // namespace laglab::core
