// What a scenario's script does, and when.
#pragma once

#include <laglab/core/types.hpp>

#include <variant>

namespace laglab::sim {

struct UseAbility {
    enum class Verb : std::uint8_t { tap, press, release, activate, cancel };

    Verb verb{};
    AbilityId ability{};
};

struct ApplyEffect {
    EffectId effect{};
    ActorId source{};
};

struct RemoveEffect {
    EffectId effect{};
};

struct Step {
    using Action = std::variant<UseAbility, ApplyEffect, RemoveEffect, GameplayEvent>;

    Time at{};
    Duration every{};
    std::uint64_t times = 1;
    MachineId machine{};
    ActorId actor{};
    Action action{};
    SourceLine line{};
};

} // namespace laglab::sim
