// What a scenario's script does, and when.
#pragma once

#include <laglab/core/ability.hpp>

#include <functional>
#include <variant>

namespace laglab {
class Runtime;
}

namespace laglab::sim {

struct UseAbility {
    enum class Verb : std::uint8_t { tap, press, release, confirm, decline, activate, cancel };

    Verb verb{};
    AbilityId ability{};
};

struct SetGranted {
    AbilityId ability{};
    bool is_granted = false;
    std::optional<float> level{};
};

struct Walk {
    Position direction{};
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
    // An action needs a type of its own only if something other than the runtime looks at it.
    using RuntimeCall = std::function<void(Runtime&, const Step&)>;
    using Action =
        std::variant<UseAbility, SetGranted, Walk, StartCheat, RejectNext, SetBot, RuntimeCall>;

    Time at{};
    Duration every{};
    std::uint64_t times = 1;
    MachineId machine{};
    ActorId actor{};
    Action action{};
    SourceLine line{};
};

} // namespace laglab::sim
