#pragma once

#include "core/effects/application.hpp"

namespace laglab::core {

// An effect's duration and period, and the sizes of its modifiers in the form of
// EffectState::magnitudes.
class Magnitudes {
public:
    Magnitudes(const Machine& machine, const Actors& actors) : machine_(machine), actors_(actors) {}

    [[nodiscard]] SourceCapture capture(EffectId effect, ActorId source) const;
    // The spec with its duration and period worked out, and its modifiers' requirements judged.
    // Throws RuleError beyond added_tags_max.
    [[nodiscard]] EffectSpec settle(EffectSpec spec, ActorId target,
                                    const Origin* origin = nullptr) const;
    // With an origin, a value that the caller did not set is reported. It counts as 0.
    [[nodiscard]] std::vector<float> of(const EffectSpec& spec, ActorId target,
                                        const Origin* origin = nullptr) const;
    // Works out again those that follow an attribute and, for a tick, the custom ones.
    void update(const EffectSpec& spec, ActorId target, bool is_tick,
                std::vector<float>& magnitudes) const;

    static bool is_live(const Modifier& modifier);
    static float pick(const EffectDefinition& effect, const std::vector<float>& magnitudes,
                      std::size_t index) {
        return magnitudes.empty() ? effect.modifiers[index].magnitude : magnitudes[index];
    }

private:
    [[nodiscard]] float of_modifier(const EffectSpec& spec, ActorId target, std::size_t index,
                                    const Origin* origin) const;
    [[nodiscard]] float size_of(const Magnitude& magnitude, const EffectSpec& spec, ActorId target,
                                std::size_t index, const Origin* origin) const;

    const Machine& machine_;
    const Actors& actors_;
};

} // namespace laglab::core
