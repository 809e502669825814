#include "core/effects/server_effects.hpp"

#include "core/effects/stacking.hpp"

#include <algorithm>

namespace laglab::core {

void ServerEffects::apply(EffectId effect, ActorId source, Actor& target, Origin origin) {
    const EffectDefinition& definition = machine_.definitions.effects[effect];
    if (definition.period) {
        origin.key = {}; // No client predicted it, so none may take it for its own.
    }
    machine_.emit(origin, EventKind::effect_applied, target.id, effect);
    if (!definition.duration) {
        execute(definition, 1, target, origin);
        return;
    }

    const std::size_t slot =
        place(target, {Serial::none, effect, source, 1, origin.key, origin.activation});
    const EffectState placed = target.effects[slot].state;
    Schedule& schedule = schedules_[placed.serial];
    schedule.line = origin.line;
    if (*definition.duration != forever) {
        schedule.expiry = machine_.now + *definition.duration;
    }
    if (definition.period) {
        schedule.next_tick = machine_.now + *definition.period;
    }
    set_timer(target, slot);
    views_.refresh(target, origin);
    if (definition.period && definition.execute_on_apply) {
        execute(definition, placed.stacks, target, origin);
    }
}

void ServerEffects::remove(EffectId effect, Actor& target, const Origin& origin) {
    for (EffectSlot& slot : target.effects) {
        if (!slot.is_empty() && slot.state.effect == effect) {
            vacate(slot);
        }
    }
    views_.refresh(target, origin);
}

void ServerEffects::execute(const EffectDefinition& effect, int stacks, Actor& target,
                            const Origin& origin) {
    for (const Modifier& modifier : effect.modifiers) {
        float& base = target.attributes[index_of(modifier.attribute)].base;
        if (target.has_attribute[index_of(modifier.attribute)]) {
            base =
                execute_modifier(base, modifier.operation,
                                 stacked_magnitude(modifier.operation, modifier.magnitude, stacks));
            views_.refresh(target, origin);
        }
    }
    for (const TagId cue : effect.cues) {
        cues_.execute(target.id, cue, origin);
    }
}

// Adds the application to its stack, or else gives it a slot.
std::size_t ServerEffects::place(Actor& target, const EffectState& application) {
    const EffectDefinition& definition = machine_.definitions.effects[application.effect];
    std::vector<EffectSlot>& slots = target.effects;
    auto slot = std::ranges::find_if(slots, [&](const EffectSlot& other) {
        return !other.is_empty() && share_stack(machine_.definitions, application, other.state);
    });
    if (slot != slots.end() && definition.stacking) {
        const EffectState before = std::exchange(slot->state, application);
        slot->state.serial = before.serial;
        slot->state.stacks = static_cast<std::uint16_t>(
            std::min<int>(before.stacks + 1, definition.stacking->limit));
        return static_cast<std::size_t>(slot - slots.begin());
    }

    slot = std::ranges::find_if(slots, &EffectSlot::is_empty);
    if (slot == slots.end()) {
        if (slots.size() == instances_max) {
            throw std::length_error("'" + target.definition.name + "' has more than " +
                                    std::to_string(instances_max) + " active effects");
        }
        slot = slots.emplace(slots.end());
    }
    *slot = {application, target.new_appearance()};
    slot->state.serial = machine_.next_serial();
    return static_cast<std::size_t>(slot - slots.begin());
}

void ServerEffects::set_timer(Actor& target, std::size_t slot) {
    Schedule& schedule = schedules_.at(target.effects[slot].state.serial);
    const Time due = std::min(schedule.expiry, schedule.next_tick);
    if (due != forever) {
        schedule.timer =
            machine_.timers.start(due, [this, &target, slot] { on_timer(target, slot); });
    }
}

void ServerEffects::on_timer(Actor& target, std::size_t slot) {
    const EffectState state = target.effects[slot].state;
    const EffectDefinition& definition = machine_.definitions.effects[state.effect];
    Schedule& schedule = schedules_.at(state.serial);
    const Origin origin{Cause::timer, {}, state.activation, schedule.line};
    // A tick that is due at the expiry runs first.
    if (definition.period && schedule.next_tick <= schedule.expiry) {
        schedule.next_tick += *definition.period;
        set_timer(target, slot);
        execute(definition, state.stacks, target, origin);
    } else {
        vacate(target.effects[slot]);
        views_.refresh(target, origin);
    }
}

void ServerEffects::vacate(EffectSlot& slot) {
    schedules_.erase(slot.state.serial);
    slot = {};
}

} // namespace laglab::core
