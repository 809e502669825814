#pragma once

#include "core/effects/application.hpp"

namespace laglab::core {

// The sizes of an effect's modifiers, in the form of EffectState::magnitudes.
class Magnitudes {
public:
    Magnitudes(const Machine& machine, const Actors& actors) : machine_(machine), actors_(actors) {}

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

    const Machine& machine_;
    const Actors& actors_;
};

} // namespace laglab::core
