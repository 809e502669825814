#include "core/weapons/projectiles.hpp"

#include <algorithm>

namespace laglab::core {

void Projectiles::spawn(Actor& instigator, ProjectileId projectile,
                        const std::optional<Target>& toward, const Origin& origin,
                        bool runs_on_both, std::vector<EffectSpec> specs) {
    if (static_cast<std::size_t>(std::ranges::count(flights_, &instigator, &Flight::instigator)) ==
        in_flight_max) {
        throw RuleError("'" + instigator.definition.name + "' has more than " +
                        std::to_string(in_flight_max) + " projectiles in flight");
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
    instigator.on_server([&](ReplicatedState& held) {
        std::vector<ProjectileState>& slots = held.projectiles;
        const auto empty = std::ranges::find(slots, Serial::none, &ProjectileState::serial);
        (empty != slots.end() ? *empty : slots.emplace_back()) = state;
    });
    if (!machine_.is_server() && runs_on_both && machine_.has(Fix::predicted_projectiles)) {
        predicted_.launch({&instigator, state, origin});
        return;
    }
    // In stock GAS no key covers a projectile, so nothing takes it back or takes it over.
    const Origin unkeyed = origin.with(Cause::local).without_key();
    flights_.push_back({&instigator, state, unkeyed, {}, std::move(specs)});
    display_.show(instigator, state, 1, unkeyed);
}

void Projectiles::end_frame() {
    predicted_.end_frame();
    // By position and on a copy, because a hit can lead to another spawn.
    for (std::size_t index = 0; index < flights_.size();) {
        Flight flight = flights_[index];
        const std::optional<Target> end = fly(machine_, space_, flight);
        if (!end) {
            flights_[index++] = flight;
            continue;
        }
        if (machine_.is_server()) {
            strike(flight, end->position.value_or(Position{}), end->actor);
        }
        flights_.erase(flights_.begin() + static_cast<std::ptrdiff_t>(index));
        flight.instigator->on_server([&](ReplicatedState& held) {
            std::ranges::replace(held.projectiles, flight.state, ProjectileState{});
        });
        display_.show(*flight.instigator, flight.state, -1, flight.origin);
    }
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
        for (const EffectSpec& spec : flight.specs) {
            effects_.apply(spec, actor, flight.origin);
        }
    }
}

void Projectiles::receive(Authority authority, Actor& instigator, std::size_t slot,
                          const ProjectileState& state) {
    std::vector<ProjectileState>& slots = instigator.state(authority).projectiles;
    slots.resize(std::max(slots.size(), slot + 1));
    const ProjectileState before = std::exchange(slots[slot], state);
    if (before.serial == state.serial) {
        return;
    }
    if (before.serial != Serial::none && !predicted_.on_twin_gone(before.serial)) {
        display_.show(instigator, before, -1,
                      {.cause = Cause::replicated, .activation = before.activation});
    }
    if (state.serial != Serial::none && !predicted_.on_twin_arrived(state)) {
        display_.show(instigator, state, 1,
                      {.cause = Cause::replicated, .activation = state.activation});
    }
}

void Projectiles::forget(Authority authority) {
    for (const Flight& flight : std::exchange(flights_, {})) {
        display_.show(*flight.instigator, flight.state, -1, flight.origin);
    }
    for (Actor& actor : actors_) {
        for (std::size_t slot = 0; slot < actor.state().projectiles.size(); ++slot) {
            receive(authority, actor, slot, {});
        }
    }
    predicted_.forget();
}

std::vector<ProjectileState> Projectiles::shown(const Actor& instigator) const {
    std::vector<ProjectileState> flying = instigator.state().projectiles;
    std::erase(flying, ProjectileState{});
    for (const Flight& flight : flights_) {
        if (flight.instigator == &instigator && !machine_.is_server()) {
            flying.push_back(flight.state);
        }
    }
    predicted_.replace_twins(instigator, flying);
    return flying;
}

} // namespace laglab::core
