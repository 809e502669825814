#pragma once

#include "core/roles/pending_starts.hpp"
#include "core/roles/reconciler.hpp"
#include "core/sessions/avatars.hpp"
#include "core/sessions/server_clock.hpp"
#include "core/sessions/spawning.hpp"

namespace laglab::core {

// Takes the server's verdicts, cues and state.
class Client {
public:
    Client(const Systems& systems, Abilities& abilities, Triggers& triggers, Avatars& avatars,
           ClientEffects& effects);

    void set_online(bool online, const Origin& origin);

    // At the start of the first frame.
    void start();
    // False if the sender had no right to send it.
    bool receive(MachineId from, const Message& message);
    void receive_state(std::span<const Field> update);

private:
    using Properties = SmallSet<std::pair<ActorId, PropertyId>>;

    [[nodiscard]] bool is_online() const {
        return systems_.machine.is_online[index_of(systems_.machine.id)];
    }
    [[nodiscard]] bool is_from_server(const Message& message) const;
    void handle(const Message& message);
    // Returns those that are to be shown.
    [[nodiscard]] Properties store_properties(std::span<const Field> update,
                                              std::span<const ActorId> returned) const;
    void show_properties(const Properties& changed);
    void forget_world();
    void on_accepted(const ActivationAccepted& verdict);
    void on_rejected(const ActivationRejected& verdict);
    void roll_back(const ActivationRef& ref, PredictionKey key);

    const Systems& systems_;
    Abilities& abilities_;
    Triggers& triggers_;
    Avatars& avatars_;
    Reconciler reconciler_;
    PendingStarts pending_starts_{systems_.machine, systems_.actors};
    ServerClock server_clock_{systems_.machine};
    Spawning spawning_{systems_.machine};
};

} // namespace laglab::core
