// An actor's replicated state, and how much of it each client may know.
#pragma once

#include "core/actors/actor.hpp"

#include <tuple>

namespace laglab::core {

// The position of a value in its list is its field's index.
using Snapshot =
    std::tuple<std::vector<AttributeState>, std::vector<EffectState>, std::vector<TagState>,
               std::vector<MontageState>, std::vector<GrantState>, std::vector<PoseState>,
               std::vector<AvatarState>, std::vector<ProjectileState>, std::vector<CaughtUpKey>,
               std::vector<KeyWatermark>, std::vector<TimerProgress>>;

// Besides the actor's owner, the one client that may see more of a value than all others do.
template <class State>
MachineId insider_of(const State& /*state*/) {
    return MachineId::server;
}

inline MachineId insider_of(const EffectState& state) {
    return state.key.issuer;
}

// Each gives what the client may know of a value, or nothing if it is never sent that field.
struct Audience {
    const Definitions& definitions;
    const ActorDefinition& actor;
    MachineId client;

    [[nodiscard]] std::optional<AttributeState> sees(std::size_t index, AttributeState state) const;
    [[nodiscard]] std::optional<EffectState> sees(std::size_t slot, EffectState state) const;
    [[nodiscard]] std::optional<TagState> sees(std::size_t index, TagState state) const;
    [[nodiscard]] std::optional<MontageState> sees(std::size_t index, MontageState state) const;
    [[nodiscard]] std::optional<PoseState> sees(std::size_t index, PoseState state) const;
    [[nodiscard]] std::optional<CaughtUpKey> sees(std::size_t slot, CaughtUpKey state) const;

    // Everybody sees an avatar and a projectile. All else is for the owner alone.
    template <class State>
    [[nodiscard]] std::optional<State> sees(std::size_t /*index*/, const State& state) const {
        constexpr bool is_public =
            std::is_same_v<State, AvatarState> || std::is_same_v<State, ProjectileState>;
        return is_public || client == actor.owner ? std::optional(state) : std::nullopt;
    }
};

} // namespace laglab::core
