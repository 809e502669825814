#pragma once

#include "core/abilities/abilities.hpp"

namespace laglab::core {

// An RPC's _Validate: what the server asks of a client's message before it acts on it.
class CallValidator {
public:
    // Activations that one client may ask for: in a second, and to have running at once.
    static constexpr std::int64_t activation_rate_max = 256;
    static constexpr std::size_t running_max = Abilities::activations_max / 4;
    // A client numbers its keys in the order in which it sends them. This allows for gaps.
    static constexpr int key_gap_max = PredictionKeys::stale_distance;

    CallValidator(const Machine& machine, const Abilities& abilities)
        : machine_(machine), abilities_(abilities), clients_(machine.is_online.size()) {}

    // Whether any client may send that type of message.
    [[nodiscard]] bool is_from_clients(const Message& message) const;
    // Call once for each such message, in order.
    std::optional<Misconduct> check(MachineId from, const Message& message);
    void forget(MachineId client) { clients_[index_of(client)] = {}; }

private:
    struct Record {
        PredictionKey last_key{};
        std::uint32_t last_activation = 0;
        Time paid_until{}; // Each activation costs its share of a second.
    };

    [[nodiscard]] bool owns(MachineId from, ActorId actor) const;
    bool takes_key(MachineId from, PredictionKey key);
    std::optional<Misconduct> check_request(MachineId from, ActorId actor);
    std::optional<Misconduct> check_start(MachineId from, const TryActivate& start);
    std::optional<Misconduct> check_signal(MachineId from, const ActivationSignal& signal);

    const Machine& machine_;
    const Abilities& abilities_;
    std::vector<Record> clients_;
};

} // namespace laglab::core
