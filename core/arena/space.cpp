#include "core/arena/space.hpp"

namespace laglab::core {
namespace {

void show_move(const Machine& machine, ActorId actor, Position from, Position to, Cause cause) {
    const std::array before = coordinates(from);
    const std::array after = coordinates(to);
    for (std::size_t axis = 0; axis < after.size(); ++axis) {
        if (after.at(axis) != before.at(axis)) {
            machine.emit({cause}, {.kind = EventKind::position_changed,
                                   .actor = actor,
                                   .subject = static_cast<std::uint16_t>(axis),
                                   .value = after.at(axis)});
        }
    }
}

} // namespace

void Space::show_initial(const Actor& actor) const {
    show_move(machine_, actor.id, {}, actor.position, Cause::initial);
}

void Space::place(Actor& actor, Position feet, Cause cause) const {
    show_move(machine_, actor.id, std::exchange(actor.position, feet), feet, cause);
}

Position Space::point_of(const Target& target) const {
    if (target.position || !target.actor) {
        const auto [x, y, z] = target.position.value_or(Position{});
        const auto bounded = [](float value) {
            return std::isnan(value) ? 0 : std::clamp(value, -coordinate_max, coordinate_max);
        };
        return {bounded(x), bounded(y), bounded(z)};
    }
    const Actor& actor = actors_[*target.actor];
    return target.is_weak_spot ? eye_of(actor) : centre_of(actor);
}

bool Space::acts_on(Affects affects, const Actor& source, const Actor& target) const {
    return target.is_alive() &&
           (affects == Affects::all ||
            machine_.definitions.are_allies(source.id, target.id) == (affects == Affects::allies));
}

bool Space::is_clear(Position from, Position to) const {
    // Short by a little, so that a point on a wall can be seen.
    const float reach = distance(from, to) - 1;
    return reach <= 0 || !physics_.trace_level({from, unit(to - from), reach});
}

std::optional<Target> Space::trace(const Ray& ray, const Actor& source, Affects affects) const {
    std::optional<Target> first;
    Ray rest = ray;
    if (const std::optional<float> wall = physics_.trace_level(ray)) {
        first.emplace();
        rest.length = *wall;
    }
    for (const Actor& actor : actors_) {
        if (&actor == &source || !acts_on(affects, source, actor)) {
            continue;
        }
        if (const auto hit = physics_.trace_body(rest, actor.definition.body, actor.position)) {
            first = Target{.actor = actor.id, .is_weak_spot = hit->is_weak_spot};
            rest.length = hit->distance;
        }
    }
    if (first) {
        first->position = ray.from + (ray.direction * rest.length);
    }
    return first;
}

} // namespace laglab::core
