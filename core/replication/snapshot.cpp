#include "core/replication/snapshot.hpp"

namespace laglab::core {

std::optional<AttributeState> Audience::sees(std::size_t index, AttributeState state) const {
    const bool is_meta = definitions.attributes[static_cast<AttributeId>(index)].meta.has_value();
    return is_meta ? AttributeState{.is_present = state.is_present} : state;
}

std::optional<EffectState> Audience::sees(std::size_t /*slot*/, EffectState state) const {
    state.key = key_seen_by(client, state.key);
    state.ticks = state.key ? state.ticks : 0;
    if (state.serial == Serial::none || actor.replicates_effects_to(client)) {
        state.is_inhibited = false;
        return state;
    }
    state.start = {};
    state.magnitudes.clear();
    if (actor.has_summary) {
        return state;
    }
    state.stacks = 0;
    return definitions.effects[state.effect].cues.empty() ? EffectState{} : state;
}

std::optional<TagState> Audience::sees(std::size_t /*index*/, TagState state) const {
    if (actor.replicates_effects_to(client)) {
        state.granted = 0;
    }
    if (client == actor.owner) {
        state.owned_on_both = 0;
    }
    return state;
}

std::optional<MontageState> Audience::sees(std::size_t /*index*/, MontageState state) const {
    return client != actor.owner && state.serial != Serial::none ? std::optional(state)
                                                                 : std::nullopt;
}

std::optional<PoseState> Audience::sees(std::size_t /*index*/, PoseState state) const {
    if (client == actor.owner) {
        return PoseState{state.position, state.placements, state.moved_until};
    }
    state.moved_until = PoseState{}.moved_until;
    return state;
}

std::optional<CaughtUpKey> Audience::sees(std::size_t /*slot*/, CaughtUpKey state) const {
    return client == actor.owner && state.key ? std::optional(state) : std::nullopt;
}

} // namespace laglab::core
