#include "core/weapons/projectiles.hpp"

#include <algorithm>

namespace laglab::core {

void Projectiles::spawn(Actor& instigator, ProjectileId projectile,
                        const std::optional<Target>& toward, const Origin& origin) {
    if (static_cast<std::size_t>(std::ranges::count(flights_, &instigator, &Flight::instigator)) ==
        in_flight_max) {
        return;
    }
    const Position muzzle = eye_of(instigator);
    const Position direction =
        toward ? unit(space_.point_of(*toward) - muzzle, instigator.aim) : instigator.aim;
    const ProjectileState state{machine_.is_server() ? machine_.next_serial() : Serial::none,
                                projectile,
                                origin.activation,
                                machine_.now,
                                muzzle,
                                direction * machine_.definitions.projectiles[projectile].speed};
    if (machine_.is_server()) {
        std::vector<ProjectileState>& slots = instigator.projectiles;
        const auto empty = std::ranges::find(slots, Serial::none, &ProjectileState::serial);
        (empty != slots.end() ? *empty : slots.emplace_back()) = state;
        instigator.has_unpublished_changes = true;
    }
    // No key covers a projectile, so nothing takes it back or takes it over.
    const Origin unkeyed = origin.with(Cause::local).without_key();
    flights_.push_back({&instigator, state, unkeyed});
    show(instigator, state, 1, unkeyed);
}

void Projectiles::end_frame() {
    // By position and on a copy, because a hit can lead to another spawn.
    for (std::size_t index = 0; index < flights_.size();) {
        Flight flight = flights_[index];
        if (fly(flight)) {
            flights_[index++] = flight;
            continue;
        }
        flights_.erase(flights_.begin() + static_cast<std::ptrdiff_t>(index));
        if (machine_.is_server()) {
            std::ranges::replace(flight.instigator->projectiles, flight.state, ProjectileState{});
            flight.instigator->has_unpublished_changes = true;
        }
        show(*flight.instigator, flight.state, -1, flight.origin);
    }
}

bool Projectiles::fly(Flight& flight) {
    const ProjectileState& state = flight.state;
    const ProjectileDefinition& definition = machine_.definitions.projectiles[state.projectile];
    const auto position_after = [&](Duration time) {
        const double seconds = seconds_in(time);
        return state.origin + (state.velocity * seconds) -
               (Position{0, 0, definition.gravity} * (seconds * seconds / 2));
    };
    const Duration age = std::min(machine_.now - state.start, definition.lifetime);
    if (age == flight.flown) {
        return age < definition.lifetime;
    }
    const Position from = position_after(std::exchange(flight.flown, age));
    const Position to = position_after(age);
    const std::optional<Target> hit =
        space_.trace({from, unit(to - from), distance(from, to), definition.radius},
                     *flight.instigator, definition.affects);
    if (!hit && age < definition.lifetime) {
        return true;
    }
    if (machine_.is_server()) {
        strike(flight, hit ? hit->position.value_or(to) : to, hit ? hit->actor : std::nullopt);
    }
    return false;
}

void Projectiles::strike(const Flight& flight, Position point, std::optional<ActorId> struck) {
    const ProjectileDefinition& definition =
        machine_.definitions.projectiles[flight.state.projectile];
    const auto is_in_blast = [&](const Actor& actor) {
        return definition.blast_radius > 0 &&
               space_.acts_on(definition.affects, *flight.instigator, actor) &&
               distance(point, centre_of(actor)) <= definition.blast_radius &&
               space_.is_clear(centre_of(actor), point);
    };
    for (Actor& actor : actors_) {
        if (actor.id != struck && !is_in_blast(actor)) {
            continue;
        }
        machine_.emit(flight.origin, {.kind = EventKind::projectile_hit,
                                      .actor = flight.instigator->id,
                                      .subject = index_of(flight.state.projectile),
                                      .related = index_of(actor.id)});
        for (const EffectId effect : definition.effects) {
            effects_.apply({effect, flight.instigator->id}, actor, flight.origin);
        }
    }
}

void Projectiles::receive(Actor& instigator, std::size_t slot, const ProjectileState& state) {
    if (slot >= instigator.projectiles.size()) {
        instigator.projectiles.resize(slot + 1);
    }
    const ProjectileState before = std::exchange(instigator.projectiles[slot], state);
    if (before.serial == state.serial) {
        return;
    }
    if (before.serial != Serial::none) {
        show(instigator, before, -1, {.cause = Cause::replicated, .activation = before.activation});
    }
    if (state.serial != Serial::none) {
        show(instigator, state, 1, {.cause = Cause::replicated, .activation = state.activation});
    }
}

void Projectiles::forget() {
    for (const Flight& flight : std::exchange(flights_, {})) {
        show(*flight.instigator, flight.state, -1, flight.origin);
    }
    for (Actor& actor : actors_) {
        for (std::size_t slot = 0; slot < actor.projectiles.size(); ++slot) {
            receive(actor, slot, {});
        }
    }
}

void Projectiles::show(const Actor& instigator, const ProjectileState& state, int change,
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
