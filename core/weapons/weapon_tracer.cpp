#include "core/weapons/weapon_tracer.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

// As many as fit three bytes on the wire.
constexpr std::int64_t cartridge_max = (1 << 21) - 1;

float within_curve(const CurveDefinition& spread, double heat) {
    return spread.points.empty()
               ? 0
               : static_cast<float>(std::clamp<double>(heat, spread.points.front().first,
                                                       spread.points.back().first));
}

Position scatter(Position aim, double cone, double exponent, Random& random) {
    const double share = portable::exp(exponent * portable::log(1 - random.fraction()));
    const double roll = radians(360 * random.fraction());
    const Position right = unit(cross(aim, {0, 0, 1}));
    return unit(turned(aim, turned(right, cross(right, aim), roll), radians(cone / 2) * share));
}

} // namespace

std::vector<Target> WeaponTracer::trace(const Actor& shooter, WeaponId weapon) const {
    const WeaponDefinition& definition = machine_.definitions.weapons[weapon];
    const float cone = definition.spread.at(heat_of(shooter.id, weapon));
    Random random = next_shots_random(shooter.id);
    random.next(); // The cartridge.
    std::vector<Target> pellets;
    while (pellets.size() < definition.pellets) {
        Ray ray{eye_of(shooter), scatter(shooter.aim, cone, definition.spread_exponent, random),
                definition.range};
        Target hit = space_.trace(ray, shooter, Affects::all)
                         .value_or(Target{.position = ray.from + (ray.direction * ray.length)});
        if (!hit.actor && definition.sweep_radius > 0) {
            ray.radius = definition.sweep_radius;
            const std::optional<Target> grazed = space_.trace(ray, shooter, Affects::all);
            hit = grazed && grazed->actor ? *grazed : hit;
        }
        pellets.push_back(hit);
    }
    return pellets;
}

Shot WeaponTracer::fire(const Actor& shooter, WeaponId weapon, std::vector<Target>& targets,
                        const Origin& origin) {
    const WeaponDefinition& definition = machine_.definitions.weapons[weapon];
    const auto cartridge =
        static_cast<std::uint32_t>(next_shots_random(shooter.id).between(1, cartridge_max));
    const Shot shot{static_cast<std::uint16_t>(++shots_[shooter.id]), cartridge, eye_of(shooter)};
    const float heat = heat_of(shooter.id, weapon);
    heat_[{shooter.id, weapon}] = {
        within_curve(definition.spread, double{heat} + definition.heat_per_shot), machine_.now};
    machine_.emit(origin, {.kind = EventKind::shot_fired,
                           .actor = shooter.id,
                           .subject = index_of(weapon),
                           .related = cartridge,
                           .value = definition.spread.at(heat)});

    Markers markers{shooter.id, weapon, origin};
    for (std::size_t index = 0; index < targets.size(); ++index) {
        const std::optional<ActorId> target = targets[index].actor;
        targets[index].seen_at = target ? movement_.seen_at(*target) : Time{};
        if (target && !machine_.definitions.are_allies(shooter.id, *target)) {
            markers.hits.emplace_back(index, *target);
            show(EventKind::marker_shown, markers, *target, origin.cause);
        }
    }
    if (!markers.hits.empty()) {
        unconfirmed_.insert_or_assign({shooter.id, shot.batch}, std::move(markers));
    }
    return shot;
}

void WeaponTracer::settle(const ShotVerdict& verdict) {
    const auto entry = unconfirmed_.extract({verdict.actor, verdict.batch});
    if (entry.empty()) {
        return;
    }
    for (const auto& [index, target] : entry.mapped().hits) {
        const bool counts = verdict.was_used && std::ranges::count(verdict.replaced, index) == 0;
        show(counts ? EventKind::marker_confirmed : EventKind::marker_dropped, entry.mapped(),
             target, machine_.is_server() ? Cause::local : Cause::replicated);
    }
}

void WeaponTracer::drop_markers() {
    while (!unconfirmed_.empty()) {
        settle({unconfirmed_.begin()->first.first, unconfirmed_.begin()->first.second});
    }
}

float WeaponTracer::heat_of(ActorId shooter, WeaponId weapon) const {
    const WeaponDefinition& definition = machine_.definitions.weapons[weapon];
    const auto& points = definition.spread.points;
    if (points.empty()) {
        return 0;
    }
    const auto found = heat_.find({shooter, weapon});
    const Heat heat = found != heat_.end()
                          ? found->second
                          : Heat{(points.front().first / 2) + (points.back().first / 2)};
    return within_curve(definition.spread,
                        heat.level - (definition.cooling * seconds_in(machine_.now - heat.at)));
}

Random WeaponTracer::next_shots_random(ActorId shooter) const {
    const auto fired = shots_.find(shooter);
    return Random({machine_.behaviours.seed, index_of(EventKind::shot_fired), index_of(shooter),
                   fired != shots_.end() ? fired->second : 0});
}

void WeaponTracer::show(EventKind kind, const Markers& markers, ActorId target, Cause cause) const {
    machine_.emit(markers.origin.with(cause), {.kind = kind,
                                               .actor = markers.shooter,
                                               .subject = index_of(markers.weapon),
                                               .related = index_of(target)});
}

} // namespace laglab::core
