#include "core/weapons/flight.hpp"

namespace laglab::core {

std::optional<Target> fly(const Machine& machine, const Space& space, Flight& flight) {
    const ProjectileState& state = flight.state;
    const ProjectileDefinition& definition = machine.definitions.projectiles[state.projectile];
    const auto position_after = [&](Duration time) {
        const double seconds = seconds_in(time);
        return state.origin + (state.velocity * seconds) -
               (Position{0, 0, definition.gravity} * (seconds * seconds / 2));
    };
    const Duration age = std::min(machine.now - state.start, definition.lifetime);
    if (age == flight.flown && age < definition.lifetime) {
        return std::nullopt;
    }
    const Position from = position_after(std::exchange(flight.flown, age));
    const Position to = position_after(age);
    const std::optional<Target> hit =
        space.trace({from, unit(to - from), distance(from, to), definition.radius},
                    *flight.instigator, definition.affects);
    if (hit) {
        return Target{hit->actor, hit->position.value_or(to)};
    }
    return age < definition.lifetime ? std::nullopt : std::optional(Target{.position = to});
}

void ProjectileDisplay::show(const Actor& instigator, const ProjectileState& state, int change,
                             const Origin& origin) {
    machine_.emit(origin,
                  {.kind = change > 0 ? EventKind::projectile_spawned : EventKind::projectile_gone,
                   .actor = instigator.id,
                   .subject = index_of(state.projectile),
                   .related = index_of(state.serial)});
    const int count = shown_[{instigator.id, state.projectile}] += change;
    machine_.emit(origin, EventKind::projectiles_changed, instigator.id, state.projectile,
                  static_cast<float>(count));
}

} // namespace laglab::core
