#pragma once

#include "core/abilities/triggers.hpp"
#include "core/effects/active_effects.hpp"

namespace laglab::core {

// On the server: actors entering and leaving the world, and the effects that wait for them.
class Sessions {
public:
    Sessions(const Systems& systems, ActiveEffects& effects, Abilities& abilities,
             Triggers& triggers)
        : systems_(systems), effects_(effects), abilities_(abilities), triggers_(triggers) {}

    // Restores what remains of its saved effects, then applies its own and starts its passives.
    void enter(Actor& actor);
    // Saves what outlasts a logout, then cancels its abilities and removes its effects.
    void leave(Actor& actor);

    [[nodiscard]] std::vector<SavedEffect> saved(const Actor& actor) const;
    void load(ActorId actor, std::vector<SavedEffect> effects) {
        stored_[actor] = std::move(effects);
    }

private:
    const Systems& systems_;
    ActiveEffects& effects_;
    Abilities& abilities_;
    Triggers& triggers_;
    std::map<ActorId, std::vector<SavedEffect>> stored_; // For those who are not in the world.
};

} // namespace laglab::core
