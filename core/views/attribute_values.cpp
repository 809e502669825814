#include "core/views/attribute_values.hpp"

#include "core/actors/world_view.hpp"

namespace laglab::core {
namespace {

// Above every serial: a prediction is younger than anything from the server.
constexpr std::uint64_t first_predicted_rank = std::uint64_t{1} << 32U;

} // namespace

// Shows a hook the values that are being worked out, and not those from before the change.
class AttributeValues::HookView final : public WorldView<> {
public:
    explicit HookView(AttributeValues& values)
        : WorldView(values.machine_, values.actors_, values.actor_->id), values_(values) {}

    [[nodiscard]] float attribute(AttributeId attribute, ActorId of) const override {
        return of == actor() ? values_.current(attribute) : WorldView::attribute(attribute, of);
    }

private:
    AttributeValues& values_;
};

const std::vector<float>& AttributeValues::derive(const Actor& actor, ReplicatedState* written) {
    actor_ = &actor;
    written_ = written;
    const std::size_t count = actor.state().attributes.size();
    aggregators_.resize(count);
    for (Aggregator& aggregator : aggregators_) {
        if (!aggregator.is_empty()) {
            aggregator = {};
        }
    }
    progress_.assign(count, Progress::waiting);
    values_ = actor.view.attributes;

    for (const HeldEffect& slot : actor.state().effects) {
        if (!slot.is_empty()) {
            contribute(slot, index_of(slot.state.serial), false);
        }
    }
    // As in GAS, a prediction and its twin both modify the actor until the key catches up.
    std::uint64_t age_rank = first_predicted_rank;
    for (const HeldEffect& entry : actor.overlay) {
        contribute(entry, age_rank++, true);
    }
    for (const PredictedChange& predicted : actor.predicted_changes) {
        if (const HeldEffect* held = predicted.kind == PredictedChange::Kind::tick
                                         ? actor.holder_of(predicted.handle)
                                         : nullptr) {
            add_modifiers(held->state, age_rank++, true);
        }
    }
    for (std::size_t index = 0; index < count; ++index) {
        current(static_cast<AttributeId>(index));
    }
    return values_;
}

void AttributeValues::contribute(const HeldEffect& effect, std::uint64_t age_rank,
                                 bool is_predicted) {
    if (!machine_.definitions.effects[effect.state.effect].period && !effect.is_inhibited &&
        !effect.is_hidden && effect.state.stacks > 0) {
        add_modifiers(effect.state, age_rank, is_predicted);
    }
}

void AttributeValues::add_modifiers(const EffectState& state, std::uint64_t age_rank,
                                    bool is_predicted) {
    const EffectDefinition& definition = machine_.definitions.effects[state.effect];
    for (std::size_t index = 0; index < definition.modifiers.size(); ++index) {
        const Modifier& modifier = definition.modifiers[index];
        if (is_predicted || !builds_on_final_value(modifier.attribute)) {
            const float magnitude =
                state.magnitudes.empty() ? modifier.magnitude : state.magnitudes[index];
            aggregators_[index_of(modifier.attribute)].add(
                modifier.operation, stacked_magnitude(modifier.operation, magnitude, state.stacks),
                age_rank);
        }
    }
}

// A client that cannot work the value out predicts on top of the server's result.
bool AttributeValues::builds_on_final_value(AttributeId attribute) const {
    return written_ == nullptr &&
           (!actor_->sees_effects || machine_.definitions.attributes[attribute].is_legacy);
}

// An attribute that asks for itself, directly or not, gets its value from before the change.
float AttributeValues::current(AttributeId attribute) {
    const std::size_t index = index_of(attribute);
    if (progress_[index] != Progress::waiting) {
        return values_[index];
    }
    progress_[index] = Progress::working;
    const AttributeState& state = actor_->state().attributes[index];
    const AttributeDefinition& definition = machine_.definitions.attributes[attribute];
    const bool on_final_value = builds_on_final_value(attribute);
    float value = state.is_present ? state.current : 0;
    if (state.is_present && !(on_final_value && aggregators_[index].is_empty())) {
        if (written_ != nullptr) {
            settle_base(attribute);
        }
        value = aggregators_[index].evaluate(on_final_value ? state.current : state.base);
        const AttributeHooks* hooks = find_code(machine_.behaviours.attributes, attribute);
        if (hooks != nullptr && hooks->before_change) {
            value = finite(hooks->before_change(HookView(*this), value));
        }
        if (definition.clamp != AttributeDefinition::Clamp::base) {
            value = clamped(definition, value);
        }
    }
    progress_[index] = Progress::done;
    if (written_ != nullptr) {
        written_->attributes[index].current = value;
    }
    return values_[index] = value;
}

void AttributeValues::settle_base(AttributeId attribute) {
    const AttributeDefinition& definition = machine_.definitions.attributes[attribute];
    float& base = written_->attributes[index_of(attribute)].base;
    if (const auto* max = std::get_if<AttributeId>(&definition.max);
        max != nullptr && definition.rescales) {
        const float before = actor_->attribute(*max);
        const float after = limit(definition.max, before);
        if (before > 0 && after != before) {
            base = finite(base * after / before);
        }
    }
    if (definition.clamp != AttributeDefinition::Clamp::current) {
        base = clamped(definition, base);
    }
}

float AttributeValues::limit(const Bound& bound, float otherwise) {
    if (const auto* other = std::get_if<AttributeId>(&bound)) {
        return actor_->state().attributes[index_of(*other)].is_present ? current(*other)
                                                                       : otherwise;
    }
    const auto* number = std::get_if<float>(&bound);
    return number != nullptr ? *number : otherwise;
}

float AttributeValues::clamped(const AttributeDefinition& definition, float value) {
    value = std::min(value, limit(definition.max, value));
    return std::max(value, limit(definition.min, value));
}

} // namespace laglab::core
