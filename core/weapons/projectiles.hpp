#pragma once

#include "core/effects/application.hpp"
#include "core/weapons/predicted_projectiles.hpp"

namespace laglab::core {

// Projectiles: flown by the machine that spawned them, and shown from state on the others.
class Projectiles {
public:
    // Of one instigator. One more is a RuleError.
    static constexpr std::size_t in_flight_max = 1024;

    Projectiles(Machine& machine, Actors& actors, const PredictionKeys& keys, const Space& space,
                Effects& effects)
        : machine_(machine), actors_(actors), space_(space), effects_(effects), display_(machine),
          predicted_(machine, keys, space, display_) {}

    void spawn(Actor& instigator, ProjectileId projectile, const std::optional<Target>& toward,
               const Origin& origin, bool runs_on_both, std::vector<EffectSpec> specs);
    void end_frame();
    [[nodiscard]] bool are_flying() const { return !flights_.empty() || !predicted_.is_empty(); }
    [[nodiscard]] std::vector<ProjectileState> shown(const Actor& instigator) const;

    void receive(Authority authority, Actor& instigator, std::size_t slot,
                 const ProjectileState& state);
    void undo(ActivationId rejected) { predicted_.undo(rejected); }
    // For a player who leaves the world.
    void forget(Authority authority);

private:
    void strike(const Flight& flight, Position point, std::optional<ActorId> struck);

    Machine& machine_;
    Actors& actors_;
    const Space& space_;
    Effects& effects_;
    ProjectileDisplay display_;
    PredictedProjectiles predicted_;
    std::vector<Flight> flights_;
};

} // namespace laglab::core
