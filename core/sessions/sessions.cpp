#include "core/sessions/sessions.hpp"

namespace laglab::core {
namespace {

// How long the effect still has, or nothing if it is over. It loses the stacks that have run out.
std::optional<Duration> age(SavedEffect& saved, const EffectDefinition& definition, Time now) {
    if (!definition.duration || definition.after_logout == EffectDefinition::AfterLogout::lost) {
        return std::nullopt;
    }
    if (saved.duration == forever) {
        return forever;
    }
    // A clock that has gone back gives no time back.
    const bool has_run = definition.after_logout == EffectDefinition::AfterLogout::running;
    const Duration remaining =
        saved.start + saved.duration - (has_run ? std::max(now, saved.saved_at) : saved.saved_at);
    if (remaining > Duration{0}) {
        return remaining;
    }
    using enum Stacking::OnExpiry;
    const Stacking::OnExpiry policy = definition.stacking ? definition.stacking->expiry : clear;
    const Duration each = definition.duration_magnitude ? saved.duration : *definition.duration;
    if (policy == clear || each == forever || each <= Duration{0}) {
        return std::nullopt;
    }
    const std::int64_t expiries = 1 - (remaining / each);
    if (policy == remove_one) {
        if (expiries >= saved.stacks) {
            return std::nullopt;
        }
        saved.stacks = static_cast<std::uint16_t>(saved.stacks - expiries);
    }
    saved.duration = each;
    return remaining + (expiries * each);
}

std::optional<ActorId> source_to_save(const EffectDefinition& definition, ActorId source,
                                      ActorId holder) {
    const bool is_by_source =
        definition.stacking && definition.stacking->by == Stacking::By::source;
    return is_by_source && source != holder ? std::optional(source) : std::nullopt;
}

} // namespace

void Sessions::enter(Actor& actor) {
    const Machine& machine = systems_.machine;
    if (std::exchange(actor.state(Authority()).avatar.is_away, false)) {
        // So that its client takes the position for a start, and not for a correction.
        systems_.arena.movement.teleport(actor, actor.position);
    }
    if (auto entry = stored_.extract(actor.id)) {
        for (SavedEffect& saved : entry.mapped()) {
            if (const auto remaining =
                    age(saved, machine.definitions.effects[saved.effect], machine.now)) {
                effects_.restore(saved, *remaining, actor);
            }
        }
    }
    const std::vector<int> restored = actor.view.stacks;
    for (const EffectId effect : actor.definition.effects) {
        if (restored[index_of(effect)] == 0) {
            systems_.effects.apply({effect, actor.id}, actor, {});
        }
    }
    triggers_.start_passives(actor);
}

void Sessions::leave(Actor& actor) {
    actor.on_server([](ReplicatedState& state) { state.avatar.is_away = true; });
    load(actor.id, saved(actor));
    abilities_.cancel_all(actor.id);
    actor.variables.clear();
    effects_.remove(effects_.select(actor, [](const EffectState& /*any*/) { return true; }), {});
    systems_.cues.lasting().clear(actor, Cause::local);
}

std::vector<SavedEffect> Sessions::saved(const Actor& actor) const {
    if (const auto stored = stored_.find(actor.id); stored != stored_.end()) {
        return stored->second;
    }
    const Machine& machine = systems_.machine;
    const auto outlasts = [&](const EffectState& state) {
        return machine.definitions.effects[state.effect].after_logout !=
               EffectDefinition::AfterLogout::lost;
    };
    std::vector<SavedEffect> saved;
    for (const Serial serial : effects_.select(actor, outlasts)) {
        const ActiveEffects::Instance& instance = *effects_.find(serial);
        const EffectState& state = instance.held().state;
        const EffectSpec& spec = instance.spec;
        saved.push_back(
            {state.effect, state.start,
             instance.expiry == forever ? forever : instance.expiry - state.start, state.stacks,
             machine.now, SpecView(machine, systems_.actors, spec, actor.id).level(),
             spec.options.set_by_caller,
             source_to_save(machine.definitions.effects[state.effect], state.source, actor.id),
             spec.options.added_tags});
    }
    return saved;
}

} // namespace laglab::core
