#pragma once

#include "core/abilities/abilities.hpp"

namespace laglab::core {

// The server's side of FReplicatedPredictionKeyMap: tells the acknowledgement what has been done.
class ReplicatedKeyMap {
public:
    ReplicatedKeyMap(const Systems& systems, const Abilities& abilities)
        : systems_(systems), abilities_(abilities),
          judged_(systems.machine.definitions.actors.size()) {}

    void note_judged(const ActivationRef& ref) { judged_[index_of(ref.actor)] = ref.id.number; }
    // Whether it is one of the owner's that has yet to arrive.
    [[nodiscard]] bool is_on_its_way(ActorId actor, ActivationId id) const {
        return id.starter != MachineId::server && id.number > judged_[index_of(actor)];
    }
    // Processed is not approved: the key of a rejected activation catches up too.
    void note_processed(const ActivationRef& ref, PredictionKey key);
    // Call before publishing.
    void end_frame();
    void forget(Actor& actor);

private:
    const Systems& systems_;
    const Abilities& abilities_;
    const Acknowledgement& acknowledgement_ = systems_.keys.acknowledgement();
    std::vector<std::uint32_t> judged_; // By actor: the number of its owner's latest activation.
};

} // namespace laglab::core
