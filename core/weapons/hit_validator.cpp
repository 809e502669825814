#include "core/weapons/hit_validator.hpp"

#include "core/views/aggregator.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

// Covers the rounding of a direction that is worked out again from two points.
constexpr float rounding_slack = 1;

float damage_of(const WeaponDefinition& weapon, Position from, const Target& hit) {
    const float falloff = weapon.falloff.points.empty()
                              ? 1
                              : weapon.falloff.at(distance(from, hit.position.value_or(from)));
    return finite(weapon.damage * falloff * (hit.is_weak_spot ? weapon.weak_spot_factor : 1));
}

} // namespace

std::vector<std::uint16_t> HitValidator::judge(const Actor& shooter, WeaponId weapon,
                                               const Shot& shot, std::vector<Target>& targets,
                                               const Origin& origin) {
    const WeaponDefinition& definition = machine_.definitions.weapons[weapon];
    const bool validates = !shooter.is_local && definition.validation != Validation::trust;
    std::optional<HitFault> shared_fault;
    if (validates) {
        shared_fault = fault_of_shot(shooter, weapon, shot, targets.size());
    }
    std::vector<std::uint16_t> replaced;
    for (std::size_t index = 0; index < targets.size(); ++index) {
        Target& hit = targets[index];
        hit.cartridge = shot.cartridge;
        hit.damage = 0;
        if (!hit.actor) {
            continue;
        }
        const ActorId target = *hit.actor;
        std::optional<HitFault> fault = shared_fault;
        if (validates && !fault) {
            fault = fault_of_hit(shooter, definition, shot.origin, actors_[target], hit);
        }
        if (fault) {
            replaced.push_back(static_cast<std::uint16_t>(index));
            hit = {.position = hit.position.value_or(shot.origin), .cartridge = shot.cartridge};
        } else if (!machine_.definitions.are_allies(shooter.id, target)) {
            hit.damage = damage_of(definition, shot.origin, hit);
        }
        if (machine_.is_server()) {
            machine_.emit(origin,
                          {.kind = fault ? EventKind::hit_replaced : EventKind::hit_accepted,
                           .actor = shooter.id,
                           .subject = index_of(weapon),
                           .reason = index_of(fault.value_or(HitFault{})),
                           .related = index_of(target),
                           .value = hit.damage});
        }
    }
    return replaced;
}

std::optional<HitFault> HitValidator::fault_of_shot(const Actor& shooter, WeaponId weapon,
                                                    const Shot& shot, std::size_t pellets) {
    const WeaponDefinition& definition = machine_.definitions.weapons[weapon];
    Time& due = next_shot_[{shooter.id, weapon}];
    if (due > machine_.now + definition.rate_slack) {
        return HitFault::fire_rate;
    }
    due = std::max(due, machine_.now) + definition.interval;
    if (pellets > definition.pellets) {
        return HitFault::pellet_count;
    }
    const Position lift = eye_of(shooter.definition.body, {});
    const Position past =
        movement_.track(shooter.id).nearest_to(shot.origin - lift, machine_.now - rewind_max) +
        lift;
    const auto could_be_from = [&](Position eye) {
        return distance(eye, shot.origin) <= origin_slack && space_.is_clear(eye, shot.origin);
    };
    return could_be_from(eye_of(shooter)) || could_be_from(past) ? std::nullopt
                                                                 : std::optional(HitFault::origin);
}

std::optional<HitFault> HitValidator::fault_of_hit(const Actor& shooter,
                                                   const WeaponDefinition& weapon, Position from,
                                                   const Actor& target, Target& hit) const {
    if (!target.is_alive()) {
        return HitFault::dead;
    }
    if (!hit.position || &target == &shooter) {
        return HitFault::missed;
    }
    if (distance(from, *hit.position) > weapon.range + rounding_slack) {
        return HitFault::range;
    }
    const Position feet = weapon.validation == Validation::rewind
                              ? movement_.track(target.id).position_at(
                                    std::max(hit.seen_at, machine_.now - weapon.rewind_limit))
                              : target.position;
    const Physics& physics = space_.physics();
    Ray ray{from, unit(*hit.position - from), weapon.range + rounding_slack};
    std::optional<BodyHit> found = physics.trace_body(ray, target.definition.body, feet);
    if (!found) {
        ray.radius = weapon.sweep_radius + rounding_slack;
        found = physics.trace_body(ray, target.definition.body, feet);
    }
    if (!found) {
        return HitFault::missed;
    }
    const Position entry = from + (ray.direction * found->distance);
    if (!space_.is_clear(from, entry)) {
        return HitFault::line_of_sight;
    }
    hit.position = entry;
    hit.is_weak_spot = hit.is_weak_spot && found->is_weak_spot;
    return std::nullopt;
}

} // namespace laglab::core
