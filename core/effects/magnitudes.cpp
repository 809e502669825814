#include "core/effects/magnitudes.hpp"

#include "core/base/overloaded.hpp"
#include "core/views/aggregator.hpp"

namespace laglab::core {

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
    const Modifier& modifier = machine_.definitions.effects[spec.effect].modifiers[index];
    const SpecView view(machine_, actors_, spec, target);
    const auto scaled = [&](float factor) {
        return finite((modifier.magnitude * (factor + modifier.pre_add)) + modifier.post_add);
    };
    return std::visit(
        Overloaded{
            [&](std::monostate) { return modifier.magnitude; },
            [&](CurveId curve) {
                return scaled(machine_.definitions.curves[curve].at(view.level()));
            },
            [&](const CapturedAttribute& captured) {
                const bool is_sources = captured.of == CapturedAttribute::Of::source;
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
        modifier.factor);
}

} // namespace laglab::core
