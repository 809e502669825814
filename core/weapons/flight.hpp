// One projectile that a machine flies for itself, and the events that show projectiles.
#pragma once

#include "core/arena/space.hpp"

#include <map>

namespace laglab::core {

struct Flight {
    Actor* instigator = nullptr;
    ProjectileState state{};
    Origin origin{};
    Duration flown{};
    std::vector<EffectSpec> specs{};
};

// Flies it up to the machine's time. Returns where it has come to its end, if it has.
std::optional<Target> fly(const Machine& machine, const Space& space, Flight& flight);

class ProjectileDisplay {
public:
    explicit ProjectileDisplay(const Machine& machine) : machine_(machine) {}

    // That one has come (1) or gone (-1).
    void show(const Actor& instigator, const ProjectileState& state, int change,
              const Origin& origin);

private:
    const Machine& machine_;
    std::map<std::pair<ActorId, ProjectileId>, int> shown_;
};

} // namespace laglab::core
