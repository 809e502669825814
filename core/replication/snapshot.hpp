// An actor's replicated state, and how much of it each client may know.
#pragma once

#include "core/actors/actor.hpp"

#include <tuple>

namespace laglab::core {

// The position of a value in its list is its field's index.
using Snapshot =
    std::tuple<std::vector<AttributeState>, std::vector<EffectState>, std::vector<TagState>,
               std::vector<MontageState>, std::vector<GrantState>, std::vector<PoseState>,
               std::vector<AvatarState>, std::vector<ProjectileState>, std::vector<PropertyState>,
               std::vector<CueState>, std::vector<CaughtUpKey>, std::vector<KeyWatermark>,
               std::vector<TimerProgress>>;

// What an update holds. A pawn does not wait for its player state.
enum class Parts : std::uint8_t { pawn, all };

inline bool is_paused(const Definitions& definitions, const Actor& actor, PropertyId property) {
    return std::ranges::any_of(definitions.properties[property].paused_by,
                               [&](TagId tag) { return actor.has_tag(tag); });
}

// Besides the actor's owner, the one client that may see more of a value than all others do.
template <class State>
MachineId insider_of(const State& /*state*/) {
    return MachineId::server;
}

inline MachineId insider_of(const EffectState& state) {
    return state.key.issuer;
}

inline MachineId insider_of(const CueState& state) {
    return state.key.issuer;
}

// Each gives what the client may know of a value, or nothing if it is not sent that field. Of an
// actor that is culled, it gets blanks, so that leaving and returning are changes like any other.
struct Audience {
    const Definitions& definitions;
    const ActorDefinition& actor;
    MachineId client;
    bool is_culled;

    [[nodiscard]] bool lacks_system() const {
        return is_culled && !actor.has_system_on_player_state();
    }

    [[nodiscard]] std::optional<AttributeState> sees(std::size_t index, AttributeState state) const;
    [[nodiscard]] std::optional<EffectState> sees(std::size_t slot, EffectState state) const;
    [[nodiscard]] std::optional<TagState> sees(std::size_t index, TagState state) const;
    [[nodiscard]] std::optional<MontageState> sees(std::size_t index, MontageState state) const;
    [[nodiscard]] std::optional<PoseState> sees(std::size_t index, PoseState state) const;
    [[nodiscard]] std::optional<AvatarState> sees(std::size_t index, AvatarState state) const;
    [[nodiscard]] std::optional<ProjectileState> sees(std::size_t slot,
                                                      ProjectileState state) const;
    [[nodiscard]] std::optional<PropertyState> sees(std::size_t index, PropertyState state) const;
    [[nodiscard]] std::optional<CueState> sees(std::size_t slot, CueState state) const;
    [[nodiscard]] std::optional<CaughtUpKey> sees(std::size_t slot, CaughtUpKey state) const;

    // All else is for the owner alone.
    template <class State>
    [[nodiscard]] std::optional<State> sees(std::size_t /*index*/, const State& state) const {
        return client == actor.owner ? std::optional(state) : std::nullopt;
    }
};

} // namespace laglab::core
