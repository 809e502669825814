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

struct Walk {
    Position direction{};
};

struct WalkTo {
    Position goal{};
};

struct Aim {
    Target target{};
};

struct Teleport {
    Position feet{};
};

struct StartCheat {
    enum class Kind : std::uint8_t {
        none,
        skip_checks,
        act_for,
        replay_keys,
        invent_keys,
        forge_hits,
        flood,
        withhold_targets,
        absurd_numbers,
    };

    Kind kind{};
    ActorId victim{}; // For act_for and forge_hits.
};

struct RejectNext {};

struct SetBot {
    bool is_playing = false;
};

struct Step {
    using Action = std::variant<UseAbility, ApplyEffect, RemoveEffect, GameplayEvent, SetGranted,
                                SetHasSet, ChangeTag, SetOnline, Walk, WalkTo, Aim, Teleport,
                                StartCheat, RejectNext, SetBot>;

    Time at{};
    Duration every{};
    std::uint64_t times = 1;
    MachineId machine{};
    ActorId actor{};
    Action action{};
    SourceLine line{};
};

} // namespace laglab::sim
