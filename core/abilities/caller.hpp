#pragma once

#include "core/tasks/systems.hpp"

namespace laglab::core {

// What game code can ask of the abilities on its machine.
class ActivationHost {
public:
    virtual ~ActivationHost() = default;
    virtual bool activate(Actor& actor, AbilityId ability, const Origin& origin,
                          const Launch& launch) = 0;
    virtual void cancel(Actor& actor, AbilityId ability, const Origin& origin) = 0;
};

// Who makes one of the calls of `Actions`.
struct Caller {
    const Systems& systems;
    ActivationHost& host;
    Actor& actor;
    Origin origin;
    bool is_running = true;
    bool has_side_effects = true; // False too where an owner only shadows the server's run.
};

} // namespace laglab::core
