// What `Actions` does with effects and cues.
#include "core/abilities/caller.hpp"

namespace laglab {
namespace {

void remove_effects(const core::Caller& by, const core::EffectQuery& query, ActorId from) {
    if (by.has_side_effects) {
        by.systems.effects.remove(query, by.systems.actors[from], by.origin);
    }
}

} // namespace

AppliedEffect Actions::apply(EffectId effect, ActorId to, const EffectOptions& options) {
    EffectSpec spec{effect, actor(), options};
    spec.options.level = options.level.value_or(level());
    return apply_spec(spec, to);
}

AppliedEffect Actions::apply_spec(const EffectSpec& spec, ActorId to) {
    AppliedEffect applied{spec.effect, to};
    if (const core::Caller by = caller(); by.has_side_effects) {
        applied.number = index_of(by.systems.effects.apply(spec, by.systems.actors[to], by.origin));
    }
    return applied;
}

void Actions::apply_spec_to_targets(const EffectSpec& spec, std::span<const Target> targets) {
    EffectSpec copy = spec;
    const core::Caller by = caller();
    if (by.systems.machine.engine().recaptures_source) {
        copy.captured.reset();
    }
    for (const Target& target : targets) {
        if (target.actor && by.has_side_effects) {
            by.systems.effects.apply(copy, by.systems.actors[*target.actor], by.origin);
        }
    }
}

EffectSpec Actions::make_spec(EffectId effect, const EffectOptions& options) {
    const core::Caller by = caller();
    EffectSpec spec{
        effect, actor(), options,
        core::Magnitudes(by.systems.machine, by.systems.actors).capture(effect, actor())};
    spec.options.level = options.level.value_or(level());
    spec.options.origin = options.origin.value_or(position(actor()));
    return spec;
}

void Actions::cue_on(TagId cue, ActorId on, const CueOptions& options) {
    const core::Caller by = caller();
    if (options.replicates && by.has_side_effects) {
        by.systems.cues.execute(by.systems.actors[on], cue, by.origin);
    } else if (!options.replicates && by.is_running) {
        by.systems.cues.execute_locally(by.systems.actors[on], cue, by.origin);
    }
}

void Actions::add_cue(TagId cue, ActorId on, const CueOptions& options) {
    if (const core::Caller by = caller();
        options.replicates ? by.has_side_effects : by.is_running) {
        by.systems.cues.add(by.systems.actors[on], cue, options, by.origin);
    }
}

void Actions::remove_cue(TagId cue, ActorId from) {
    if (const core::Caller by = caller(); by.is_running) {
        by.systems.cues.lasting().remove(by.systems.actors[from], cue, by.origin);
    }
}

void Actions::remove(EffectId effect, ActorId from, std::optional<std::uint16_t> stacks) {
    remove_effects(caller(), {.effect = effect, .stacks = stacks}, from);
}

void Actions::remove(const AppliedEffect& applied, std::optional<std::uint16_t> stacks) {
    remove_effects(caller(), {applied.effect, {}, core::EffectHandle{applied.number}, stacks},
                   applied.holder);
}

void Actions::remove_by_tag(TagId tag, ActorId from, std::optional<std::uint16_t> stacks) {
    remove_effects(caller(), {.tag = tag, .stacks = stacks}, from);
}

} // namespace laglab
