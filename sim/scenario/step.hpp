// What a scenario's script does, and when.
#pragma once

#include <laglab/core/ability.hpp>

namespace laglab::sim {

struct UseAbility {
    enum class Verb : std::uint8_t { tap, press, release, confirm, decline, activate, cancel };

    Verb verb{};
    AbilityId ability{};
};

struct ApplyEffect {
    EffectId effect{};
    ActorId source{};
    EffectOptions options{};
};

struct RemoveEffect {
    EffectId effect{};
};

struct SetGranted {
    AbilityId ability{};
    bool is_granted = false;
};

struct SetHasSet {
    AttributeSetId set{};
    bool is_present = false;
};

struct ChangeTag {
    TagId tag{};
    int count = 0;
    TagScope scope{};
};

struct SetOnline {
    bool is_online = false;
};

struct Step {
    using Action = std::variant<UseAbility, ApplyEffect, RemoveEffect, GameplayEvent, SetGranted,
                                SetHasSet, ChangeTag, SetOnline>;

    Time at{};
    Duration every{};
    std::uint64_t times = 1;
    MachineId machine{};
    ActorId actor{};
    Action action{};
    SourceLine line{};
};

} // namespace laglab::sim
