#pragma once

#include "core/effects/client_effects.hpp"
#include "core/montages/follower.hpp"
#include "core/tasks/systems.hpp"

namespace laglab::core {

// Such a field changes no view, and no key covers it.
inline bool is_of_pawn(const Field& field) {
    return std::holds_alternative<PoseState>(field.value) ||
           std::holds_alternative<AvatarState>(field.value) ||
           std::holds_alternative<ProjectileState>(field.value) ||
           std::holds_alternative<PropertyState>(field.value);
}

// A client's handling of what the server says: state updates, Redo and Undo.
class Reconciler {
public:
    Reconciler(const Systems& systems, ClientEffects& effects)
        : systems_(systems), effects_(effects) {}

    // Call before the update in which the actor has left this client, or has returned.
    void note_relevancy(Actor& actor);
    void apply(std::span<const Field> update);
    // Deletes what was predicted under keys that have been rejected.
    void undo(std::span<const PredictionKey> rejected);
    // Drops all effects, tags and montages, for a player who leaves the world.
    void forget_world();

private:
    void store(const Field& field);
    void store(Actor& actor, AttributeId attribute, AttributeState state) const;
    void store(Actor& actor, TagId tag, TagState state) const;
    void reset_properties(Actor& actor, Cause cause) const;
    void discard_replaced(std::span<const Field> update);
    void redo(std::span<const PredictionKey> caught_up);

    const Systems& systems_;
    ClientEffects& effects_;
    MontageFollower follower_{systems_.machine};
    SmallSet<ActorId> touched_;
    SmallSet<ActorId> replaced_; // Gone, or new, with this update.
    std::vector<std::pair<ActorId, AbilityId>> changed_grants_;
    Acknowledgement::Arrivals arrivals_;
};

} // namespace laglab::core
