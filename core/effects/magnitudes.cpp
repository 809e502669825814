#include "core/effects/magnitudes.hpp"

#include "core/base/overloaded.hpp"
#include "core/views/aggregator.hpp"

namespace laglab::core {

SourceCapture Magnitudes::capture(EffectId effect, ActorId source) const {
    const EffectDefinition& definition = machine_.definitions.effects[effect];
    SourceCapture captured;
    const auto take_attribute = [&](const Magnitude::Factor& factor) {
        const auto* wanted = std::get_if<CapturedAttribute>(&factor);
        if (wanted != nullptr && wanted->is_snapshot &&
            wanted->of == CapturedAttribute::Of::source) {
            captured.attributes.emplace_back(wanted->attribute,
                                             actors_[source].attribute(wanted->attribute));
        }
    };
    const auto take_tags = [&](const TagRequirements& requirements) {
        for (const std::vector<TagId>* tags : {&requirements.required, &requirements.blocking}) {
            std::ranges::copy_if(*tags, std::back_inserter(captured.tags),
                                 [&](TagId tag) { return actors_[source].has_tag(tag); });
        }
    };
    take_attribute(definition.duration_magnitude.value_or(Magnitude{}).factor);
    take_attribute(definition.period_magnitude.value_or(Magnitude{}).factor);
    for (const Modifier& modifier : definition.modifiers) {
        take_attribute(modifier.factor);
        take_tags(modifier.of_source);
    }
    for (const AdditionalEffect& additional : definition.additional) {
        take_tags(additional.of_source);
    }
    return captured;
}

EffectSpec Magnitudes::settle(EffectSpec spec, ActorId target, const Origin* origin) const {
    const EffectDefinition& effect = machine_.definitions.effects[spec.effect];
    if (spec.options.added_tags.size() > added_tags_max) {
        throw RuleError("an application of '" + effect.name + "' adds more than " +
                        std::to_string(added_tags_max) + " tags");
    }
    const auto time_of = [&](const Magnitude& magnitude, std::size_t index) {
        // Decades, and far from overflowing.
        constexpr double seconds_max = 1e9;
        const std::chrono::duration<double> seconds(
            std::clamp<double>(size_of(magnitude, spec, target, index, origin), 0, seconds_max));
        return std::max(std::chrono::round<Duration>(seconds), duration_min);
    };
    if (effect.duration_magnitude && !spec.options.duration) {
        spec.options.duration = time_of(*effect.duration_magnitude, Magnitude::of_duration);
    }
    spec.period = effect.period && effect.period_magnitude
                      ? time_of(*effect.period_magnitude, Magnitude::of_period)
                      : effect.period;
    spec.options.stacks = std::max<std::uint16_t>(spec.options.stacks, 1);
    spec.unmet = 0;
    if ((effect.duration && !effect.period) || machine_.engine().checks_instant_modifier_tags) {
        const std::size_t count = std::min(effect.modifiers.size(), Modifier::conditional_max);
        for (std::size_t index = 0; index < count; ++index) {
            const Modifier& modifier = effect.modifiers[index];
            if (!source_meets(spec, actors_[spec.source], modifier.of_source) ||
                !actors_[target].meets(modifier.of_target)) {
                spec.unmet |= std::uint64_t{1} << index;
            }
        }
    }
    return spec;
}

std::vector<float> Magnitudes::of(const EffectSpec& spec, ActorId target,
                                  const Origin* origin) const {
    const std::vector<Modifier>& modifiers = machine_.definitions.effects[spec.effect].modifiers;
    std::vector<float> magnitudes;
    if (std::ranges::any_of(modifiers,
                            [](const Modifier& one) { return one.factor.index() != 0; })) {
        for (std::size_t index = 0; index < modifiers.size(); ++index) {
            magnitudes.push_back(of_modifier(spec, target, index, origin));
        }
    }
    return magnitudes;
}

void Magnitudes::update(const EffectSpec& spec, ActorId target, bool is_tick,
                        std::vector<float>& magnitudes) const {
    const std::vector<Modifier>& modifiers = machine_.definitions.effects[spec.effect].modifiers;
    for (std::size_t index = 0; index < magnitudes.size(); ++index) {
        if (is_live(modifiers[index]) ||
            (is_tick && std::holds_alternative<CustomCalculation>(modifiers[index].factor))) {
            magnitudes[index] = of_modifier(spec, target, index, nullptr);
        }
    }
}

bool Magnitudes::is_live(const Modifier& modifier) {
    const auto* captured = std::get_if<CapturedAttribute>(&modifier.factor);
    return captured != nullptr && !captured->is_snapshot;
}

float Magnitudes::of_modifier(const EffectSpec& spec, ActorId target, std::size_t index,
                              const Origin* origin) const {
    return size_of(machine_.definitions.effects[spec.effect].modifiers[index].size(), spec, target,
                   index, origin);
}

float Magnitudes::size_of(const Magnitude& magnitude, const EffectSpec& spec, ActorId target,
                          std::size_t index, const Origin* origin) const {
    const SpecView view(machine_, actors_, spec, target);
    const auto scaled = [&](float factor) {
        return finite((magnitude.coefficient * (factor + magnitude.pre_add)) + magnitude.post_add);
    };
    return std::visit(
        Overloaded{
            [&](std::monostate) { return magnitude.coefficient; },
            [&](CurveId curve) {
                return scaled(machine_.definitions.curves[curve].at(view.level()));
            },
            [&](const CapturedAttribute& captured) {
                const bool is_sources = captured.of == CapturedAttribute::Of::source;
                if (is_sources && captured.is_snapshot && spec.captured) {
                    for (const auto& [attribute, value] : spec.captured->attributes) {
                        if (attribute == captured.attribute) {
                            return scaled(value);
                        }
                    }
                }
                return scaled(
                    view.attribute(captured.attribute, is_sources ? view.source() : target));
            },
            [&](SetByCaller wanted) {
                const std::optional<float> value = view.set_by_caller(wanted.name);
                if (!value && origin != nullptr) {
                    machine_.emit(*origin, {.kind = EventKind::magnitude_missing,
                                            .actor = target,
                                            .subject = index_of(spec.effect),
                                            .related = index_of(wanted.name)});
                }
                return value ? scaled(*value) : 0;
            },
            [&](CustomCalculation) {
                const auto* calculate =
                    find_code(machine_.behaviours.magnitudes, std::pair(spec.effect, index));
                if (calculate == nullptr) {
                    throw RuleError("a custom magnitude has no code in the behaviours");
                }
                return scaled((*calculate)(view));
            },
        },
        magnitude.factor);
}

} // namespace laglab::core
