#pragma once

#include "core/base/machine.hpp"

#include <deque>

namespace laglab::core {

// Which activations came from which, so that a rejection takes its dependents along. Stock GAS
// knows of no such thing, so without chain-rejection this remembers nothing.
class ActivationDependencies {
public:
    struct Link {
        ActivationRef child;
        PredictionKey key; // None if the child is local-only.
        ActivationId parent;
    };

    explicit ActivationDependencies(const Machine& machine)
        : is_on_(machine.has(Fix::chain_rejection)) {}

    // On the owner. Returns the nearest ancestor that the server judges.
    std::optional<ActivationId> note_start(const Link& link);
    // Newest first.
    [[nodiscard]] std::vector<Link> dependents_of(ActivationId parent) const;

    // On the server.
    void note_rejected(ActivationId activation);
    [[nodiscard]] bool is_rejected(ActivationId activation) const;
    void forget(MachineId client) { rejected_.erase(client); }

private:
    // A link matters only until the parent's verdict, and 512 messages can be on their way.
    static constexpr std::size_t remembered_max = 512;

    bool is_on_;
    std::deque<Link> links_;
    std::map<MachineId, std::deque<ActivationId>> rejected_;
};

} // namespace laglab::core
