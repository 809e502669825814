#include "core/actors/views.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

// Bounds that refer to each other in a circle are ignored beyond this depth.
constexpr int bound_depth_max = 10;
// Above every serial: a prediction is younger than anything from the server.
constexpr std::uint64_t first_predicted_rank = std::uint64_t{1} << 32U;

bool twin_is_present(const Actor& actor, const PredictedEffect& entry) {
    return entry.has_twin && actor.sees_effects &&
           std::ranges::any_of(actor.effects, [&](const EffectSlot& slot) {
               return slot.appearance == entry.appearance;
           });
}

} // namespace

Views::Views(Machine& machine, Listeners& listeners) : machine_(machine), listeners_(listeners) {}

void Views::show_initial(Actor& actor) {
    gather(actor);
    clamp_bases(actor);
    for (std::size_t index = 0; index < actor.attributes.size(); ++index) {
        if (actor.has_attribute[index]) {
            AttributeState& state = actor.attributes[index];
            state.current = state.base;
            actor.view.attributes[index] = state.base;
            machine_.emit({.cause = Cause::initial}, EventKind::attribute_changed, actor.id,
                          static_cast<AttributeId>(index), state.base);
        }
    }
}

void Views::refresh(Actor& actor, const Origin& origin) {
    gather(actor);
    if (machine_.is_server()) {
        clamp_bases(actor);
        actor.has_unpublished_changes = true;
    }
    show_stacks(actor, origin);
    show_tags(actor, origin);
    show_attributes(actor, origin);
    show_cues(actor, origin);
    listeners_.notify();
}

void Views::gather(const Actor& actor) {
    const Definitions& definitions = machine_.definitions;
    aggregators_.assign(definitions.attributes.size(), {});
    next_.granted_tags.assign(definitions.tags.size(), 0);
    next_.stacks.assign(definitions.effects.size(), 0);
    next_.playing.clear();

    for (const EffectSlot& slot : actor.effects) {
        if (slot.is_empty()) {
            continue;
        }
        if (actor.sees_effects) {
            contribute(slot.state, index_of(slot.state.serial));
        }
        next_.stacks[index_of(slot.state.effect)] += slot.state.stacks;
        if (!definitions.effects[slot.state.effect].cues.empty()) {
            next_.playing.push_back({slot.appearance, slot.state, {}});
        }
    }
    if (!actor.sees_effects) {
        std::ranges::transform(actor.replicated_tags, next_.granted_tags.begin(), &TagState::count);
    }

    std::uint64_t age_rank = first_predicted_rank;
    for (const PredictedEffect& entry : actor.overlay) {
        // As in GAS, a prediction and its twin both modify the actor until the key catches up.
        contribute(entry.state, age_rank++);
        const EffectDefinition& effect = definitions.effects[entry.state.effect];
        if (!effect.duration) {
            continue;
        }
        if (!twin_is_present(actor, entry)) {
            next_.stacks[index_of(entry.state.effect)] += entry.state.stacks;
        }
        if (!effect.cues.empty()) {
            next_.playing.push_back({entry.appearance, entry.state, entry.line});
        }
    }
}

void Views::contribute(const EffectState& effect, std::uint64_t age_rank) {
    const EffectDefinition& definition = machine_.definitions.effects[effect.effect];
    if (definition.duration) {
        for (const TagId tag : definition.granted_tags) {
            ++next_.granted_tags[index_of(tag)];
        }
    }
    if (definition.period || effect.stacks == 0) {
        return;
    }
    for (const Modifier& modifier : definition.modifiers) {
        aggregators_[index_of(modifier.attribute)].add(
            modifier.operation,
            stacked_magnitude(modifier.operation, modifier.magnitude, effect.stacks), age_rank);
    }
}

void Views::clamp_bases(Actor& actor) const {
    for (std::size_t index = 0; index < actor.attributes.size(); ++index) {
        float& base = actor.attributes[index].base;
        base = clamped(actor, static_cast<AttributeId>(index), base, 0);
    }
}

float Views::current_value(const Actor& actor, AttributeId attribute, int depth) const {
    const AttributeState& state = actor.attributes[index_of(attribute)];
    const Aggregator& aggregator = aggregators_[index_of(attribute)];
    // A client without the effects cannot work the value out, so it builds on the server's result.
    const float start = actor.sees_effects ? state.base : state.current;
    return clamped(actor, attribute, aggregator.evaluate(start), depth);
}

float Views::clamped(const Actor& actor, AttributeId attribute, float value, int depth) const {
    const auto limit = [&](const Bound& bound) {
        const auto* other = std::get_if<AttributeId>(&bound);
        if (other != nullptr && actor.has_attribute[index_of(*other)] && depth < bound_depth_max) {
            return current_value(actor, *other, depth + 1);
        }
        const auto* number = std::get_if<float>(&bound);
        return number != nullptr ? *number : value;
    };
    const AttributeDefinition& definition = machine_.definitions.attributes[attribute];
    value = std::min(value, limit(definition.max));
    return std::max(value, limit(definition.min));
}

void Views::show_stacks(Actor& actor, const Origin& origin) {
    for (std::size_t index = 0; index < next_.stacks.size(); ++index) {
        if (next_.stacks[index] != actor.view.stacks[index]) {
            machine_.emit(origin, EventKind::effect_changed, actor.id, static_cast<EffectId>(index),
                          static_cast<float>(next_.stacks[index]));
        }
    }
    actor.view.stacks.swap(next_.stacks);
}

void Views::show_tags(Actor& actor, const Origin& origin) {
    const std::size_t count = next_.granted_tags.size();
    next_.tags.assign(count, 0);
    for (std::size_t index = 0; index < count; ++index) {
        const int held = next_.granted_tags[index] + actor.loose_tags[index];
        for (std::optional<TagId> tag = static_cast<TagId>(index); tag && held > 0;
             tag = machine_.definitions.tags[*tag].parent) {
            next_.tags[index_of(*tag)] += held;
        }
    }
    for (std::size_t index = 0; index < count; ++index) {
        const bool present = next_.tags[index] > 0;
        if (present == (actor.view.tags[index] > 0)) {
            continue;
        }
        const auto tag = static_cast<TagId>(index);
        bool follows_child = false;
        for (std::size_t other = index + 1; other < count && !follows_child; ++other) {
            follows_child = machine_.definitions.tags[static_cast<TagId>(other)].parent == tag &&
                            next_.tags[other] + actor.view.tags[other] > 0;
        }
        machine_.emit(origin, {.kind = EventKind::tag_changed,
                               .actor = actor.id,
                               .subject = index_of(tag),
                               .related = follows_child ? 1U : 0U,
                               .value = present ? 1.0F : 0.0F});
    }
    actor.view.tags.swap(next_.tags);
    actor.view.granted_tags.swap(next_.granted_tags);
}

void Views::show_attributes(Actor& actor, const Origin& origin) {
    for (std::size_t index = 0; index < actor.attributes.size(); ++index) {
        if (!actor.has_attribute[index]) {
            continue;
        }
        const auto attribute = static_cast<AttributeId>(index);
        const float before = actor.view.attributes[index];
        const float after = current_value(actor, attribute, 0);
        if (after == before) {
            continue;
        }
        actor.view.attributes[index] = after;
        if (machine_.is_server()) {
            actor.attributes[index].current = after;
        }
        machine_.emit(origin, EventKind::attribute_changed, actor.id, attribute, after);
        listeners_.queue({actor.id, attribute, before, after});
    }
}

void Views::show_cues(Actor& actor, const Origin& origin) {
    std::vector<PlayingCues>& before = actor.view.playing;
    std::vector<PlayingCues>& after = next_.playing;
    // Of those that share an appearance, the server's instance is the one to keep.
    std::ranges::sort(after, {}, [](const PlayingCues& cues) {
        return std::tuple(cues.appearance, cues.effect.serial == Serial::none, cues.effect.serial,
                          cues.effect.key.number);
    });
    after.erase(std::ranges::unique(after, {}, &PlayingCues::appearance).begin(), after.end());

    const auto emit_missing = [&](EventKind kind, const auto& from, const auto& others) {
        for (const PlayingCues& cues : from) {
            if (!std::ranges::binary_search(others, cues.appearance, {},
                                            &PlayingCues::appearance)) {
                emit_cues(kind, actor, cues, origin.cause);
            }
        }
    };
    emit_missing(EventKind::cue_removed, before, after);
    emit_missing(EventKind::cue_added, after, before);
    before.swap(after);
}

void Views::emit_cues(EventKind kind, const Actor& actor, const PlayingCues& cues,
                      Cause cause) const {
    for (const TagId cue : machine_.definitions.effects[cues.effect.effect].cues) {
        machine_.emit({cause, cues.effect.key, cues.effect.activation, cues.line},
                      {.kind = kind,
                       .actor = actor.id,
                       .subject = index_of(cue),
                       .related = index_of(cues.effect.serial)});
    }
}

} // namespace laglab::core
