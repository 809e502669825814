// An actor's replicated state, and how much of it each client may know.
#pragma once

#include "core/actors/actor.hpp"

#include <tuple>

namespace laglab::core {

template <class... States>
using ListsOf = std::tuple<std::vector<States>...>;

// The position of a value in its list is its field's index.
using Snapshot = ListsOf<AttributeState, EffectState, TagState, MontageState, GrantState, PoseState,
                         AvatarState, ProjectileState, CaughtUpKey, KeyWatermark, TimerProgress>;

void take_snapshot(const Actor& actor, Snapshot& snapshot);

// Each gives what the client may know of a value, or nothing if it is never sent that field.
struct Audience {
    const Definitions& definitions;
    const ActorDefinition& actor;
    MachineId client;

    [[nodiscard]] std::optional<AttributeState> sees(std::size_t index, AttributeState state) const;
    [[nodiscard]] std::optional<EffectState> sees(std::size_t slot, EffectState state) const;
    [[nodiscard]] std::optional<TagState> sees(std::size_t index, TagState state) const;
    [[nodiscard]] std::optional<MontageState> sees(std::size_t index, MontageState state) const;
    [[nodiscard]] std::optional<GrantState> sees(std::size_t index, GrantState state) const;
    [[nodiscard]] std::optional<PoseState> sees(std::size_t index, PoseState state) const;
    [[nodiscard]] std::optional<AvatarState> sees(std::size_t /*index*/, AvatarState state) const {
        return state;
    }
    [[nodiscard]] std::optional<ProjectileState> sees(std::size_t /*slot*/,
                                                      ProjectileState state) const {
        return state;
    }
    [[nodiscard]] std::optional<CaughtUpKey> sees(std::size_t slot, CaughtUpKey state) const;
    [[nodiscard]] std::optional<KeyWatermark> sees(std::size_t index,
                                                   const KeyWatermark& state) const;
    [[nodiscard]] std::optional<TimerProgress> sees(std::size_t index,
                                                    const TimerProgress& state) const;
};

} // namespace laglab::core
