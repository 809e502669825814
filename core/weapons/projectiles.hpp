#pragma once

#include "core/arena/space.hpp"
#include "core/effects/effects.hpp"

#include <map>

namespace laglab::core {

// Projectiles: flown by the machine that spawned them, and shown from state on the others.
class Projectiles {
public:
    // Of one instigator. Beyond this, spawning does nothing.
    static constexpr std::size_t in_flight_max = 1024;

    Projectiles(Machine& machine, Actors& actors, const Space& space, Effects& effects)
        : machine_(machine), actors_(actors), space_(space), effects_(effects) {}

    void spawn(Actor& instigator, ProjectileId projectile, const std::optional<Target>& toward,
               const Origin& origin);
    void end_frame();
    [[nodiscard]] bool are_flying() const { return !flights_.empty(); }

    void receive(Actor& instigator, std::size_t slot, const ProjectileState& state);
    // For a player who leaves the world.
    void forget();

private:
    struct Flight {
        Actor* instigator;
        ProjectileState state;
        Origin origin;
        Duration flown{};
    };

    // False if that was its end.
    bool fly(Flight& flight);
    void strike(const Flight& flight, Position point, std::optional<ActorId> struck);
    void show(const Actor& instigator, const ProjectileState& state, int change,
              const Origin& origin);

    Machine& machine_;
    Actors& actors_;
    const Space& space_;
    Effects& effects_;
    std::vector<Flight> flights_;
    std::map<std::pair<ActorId, ProjectileId>, int> shown_;
};

} // namespace laglab::core
