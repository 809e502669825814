#pragma once

#include "core/weapons/auras.hpp"
#include "core/weapons/hit_validator.hpp"
#include "core/weapons/overlaps.hpp"
#include "core/weapons/projectiles.hpp"
#include "core/weapons/swings.hpp"
#include "core/weapons/weapon_tracer.hpp"

namespace laglab::core {

// The parts of a runtime that have to do with where actors are.
struct Arena {
    Arena(Machine& its_machine, Actors& actors, const PredictionKeys& keys, Effects& effects,
          ServerEffects& server_effects)
        : machine(its_machine), space(machine, actors), movement(machine, actors, space),
          weapon_tracer(machine, space, movement), hit_validator(machine, actors, space, movement),
          projectiles(machine, actors, keys, space, effects),
          swings(machine, actors, space, effects), auras(machine, actors, space, server_effects),
          overlaps(machine, actors, space) {}

    void end_frame() {
        movement.end_frame();
        if (!machine.timers.is_stopped()) {
            projectiles.end_frame();
            auras.end_frame();
            overlaps.end_frame();
        }
    }

    [[nodiscard]] bool needs_next_frame() const {
        return !movement.is_settled() || (!machine.timers.is_stopped() &&
                                          (movement.is_under_way() || projectiles.are_flying() ||
                                           auras.are_active() || overlaps.are_unsettled()));
    }

    Machine& machine;
    Space space;
    Movement movement;
    WeaponTracer weapon_tracer;
    HitValidator hit_validator;
    Projectiles projectiles;
    Swings swings;
    Auras auras;
    Overlaps overlaps;
};

} // namespace laglab::core
