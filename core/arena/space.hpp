#pragma once

#include "core/actors/actor.hpp"
#include "core/arena/box_physics.hpp"
#include "core/arena/vectors.hpp"

namespace laglab::core {

inline Position eye_of(const Body& body, Position feet) {
    return feet + Position{0, 0, body.height - body.weak_spot_radius};
}

inline Position eye_of(const Actor& actor) {
    return eye_of(actor.definition.body, actor.position);
}

inline Position centre_of(const Actor& actor) {
    return actor.position + Position{0, 0, actor.definition.body.height / 2};
}

// The level and the actors in it, where this machine shows them.
class Space {
public:
    Space(const Machine& machine, const Actors& actors)
        : machine_(machine), actors_(actors), boxes_(machine.definitions.arena),
          physics_(machine.behaviours.physics ? *machine.behaviours.physics : boxes_) {}

    [[nodiscard]] const Physics& physics() const { return physics_; }

    void show_initial(const Actor& actor) const;
    void place(Actor& actor, Position feet, Cause cause) const;

    // The target's position if it has one, and otherwise the actor's middle or weak spot.
    [[nodiscard]] Position point_of(const Target& target) const;
    // Whether the target is alive, and among those that the source acts on.
    [[nodiscard]] bool acts_on(Affects affects, const Actor& source, const Actor& target) const;
    [[nodiscard]] bool is_clear(Position from, Position to) const;
    // The first thing that stops the ray, if anything does. It passes through the source.
    [[nodiscard]] std::optional<Target> trace(const Ray& ray, const Actor& source,
                                              Affects affects) const;

private:
    const Machine& machine_;
    const Actors& actors_;
    BoxPhysics boxes_;
    const Physics& physics_;
};

} // namespace laglab::core
