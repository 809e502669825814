#include "core/effects/client_effects.hpp"

#include "core/effects/stacking.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

struct Stack {
    Appearance appearance = Appearance::none;
    int height = 0;
};

// The stack that an application would join, as far as this client knows.
Stack stack_for(const Definitions& definitions, const Actor& actor, const EffectState& applied) {
    Stack stack;
    for (const PredictedEffect& entry : actor.overlay) {
        if (share_stack(definitions, applied, entry.state)) {
            stack = {entry.appearance, stack.height + (entry.has_twin ? 0 : entry.state.stacks)};
        }
    }
    for (const EffectSlot& slot : actor.effects) {
        if (!slot.is_empty() && share_stack(definitions, applied, slot.state)) {
            stack = {slot.appearance, stack.height + slot.state.stacks};
        }
    }
    return stack;
}

} // namespace

void ClientEffects::apply(EffectId effect, ActorId source, Actor& target, Origin origin) {
    const EffectDefinition& definition = machine_.definitions.effects[effect];
    if (definition.period) {
        machine_.leave_to_server(origin, Unpredicted::periodic_effect, target.id, effect);
        return;
    }
    if (!keys_.is_pending(origin.key)) {
        machine_.leave_to_server(origin, Unpredicted::effect_outside_window, target.id, effect);
        return;
    }
    origin.cause = Cause::predicted;
    machine_.emit(origin, EventKind::effect_applied, target.id, effect);

    EffectState state{Serial::none, effect, source, 1, origin.key, origin.activation};
    const Stack stack = stack_for(machine_.definitions, target, state);
    if (definition.stacking && stack.height >= definition.stacking->limit) {
        state.stacks = 0;
    }
    const Appearance appearance =
        stack.appearance != Appearance::none ? stack.appearance : target.new_appearance();
    target.overlay.push_back({state, appearance, origin.line});
    views_.refresh(target, origin);
    if (!definition.duration) {
        for (const TagId cue : definition.cues) {
            cues_.execute(target.id, cue, origin);
        }
    }
}

void ClientEffects::remove(EffectId effect, Actor& target, const Origin& origin) {
    machine_.leave_to_server(origin, Unpredicted::removal, target.id, effect);
}

void ClientEffects::receive(Actor& target, std::size_t slot, const EffectState& state) const {
    if (slot >= target.effects.size()) {
        target.effects.resize(slot + 1);
    }
    EffectSlot& held = target.effects[slot];
    if (held.state == state) {
        return; // A resend, which must not claim a second prediction.
    }
    if (held.state.serial != state.serial) {
        held = {};
    }
    if (state.serial == Serial::none) {
        return;
    }

    const auto twin = std::ranges::find_if(target.overlay, [&](const PredictedEffect& entry) {
        return !entry.has_twin && entry.state.key == state.key &&
               entry.state.effect == state.effect;
    });
    if (twin != target.overlay.end()) {
        twin->has_twin = true;
    }
    if (held.is_empty()) {
        held.appearance = twin != target.overlay.end()
                              ? twin->appearance
                              : stack_for(machine_.definitions, target, state).appearance;
    }
    if (held.appearance == Appearance::none) {
        held.appearance = target.new_appearance();
    }
    held.state = state;
}

void ClientEffects::discard(Actor& target, PredictionKey key, Cause cause) {
    const auto under_key = [&](const PredictedEffect& entry) { return entry.state.key == key; };
    const auto first = std::ranges::find_if(target.overlay, under_key);
    if (first != target.overlay.end()) {
        const Origin origin{cause, key, first->state.activation, first->line};
        std::erase_if(target.overlay, under_key);
        views_.refresh(target, origin);
    }
}

} // namespace laglab::core
