#include "core/arena/box_physics.hpp"

#include "core/arena/vectors.hpp"

#include <algorithm>
#include <limits>

namespace laglab::core {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
// A move goes one axis at a time, in pieces that are short enough to cut no corner.
constexpr double piece_length_max = 20;
constexpr double pieces_max = 1024;

// Where along a ray it is inside something.
struct Passage {
    double enters = -unbounded;
    double leaves = unbounded;
};

Passage passage_through(const Ray& ray, const Box& box, float margin) {
    Passage passage;
    for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
        const double low = double{box.min.*axis} - margin - ray.from.*axis;
        const double high = double{box.max.*axis} + margin - ray.from.*axis;
        const double pace = ray.direction.*axis;
        if (pace != 0) {
            passage.enters = std::max(passage.enters, (pace > 0 ? low : high) / pace);
            passage.leaves = std::min(passage.leaves, (pace > 0 ? high : low) / pace);
        } else if (low > 0 || high < 0) {
            return {unbounded, -unbounded};
        }
    }
    return passage;
}

// When a point at `offset` from a centre, going at `pace`, first is within the radius of it.
double time_to_reach(Position offset, Position pace, double radius) {
    const double outside = dot(offset, offset) - (radius * radius);
    const double closing = -dot(offset, pace);
    const double discriminant = (closing * closing) - (dot(pace, pace) * outside);
    if (outside <= 0) {
        return 0;
    }
    return closing <= 0 || discriminant < 0 ? unbounded
                                            : outside / (closing + std::sqrt(discriminant));
}

} // namespace

Box BoxPhysics::room() const {
    const auto [width, depth] =
        arena_.size.value_or(std::pair(2 * coordinate_max, 2 * coordinate_max));
    return {{-width / 2, -depth / 2, 0}, {width / 2, depth / 2, coordinate_max}};
}

std::optional<float> BoxPhysics::trace_level(const Ray& ray) const {
    double nearest = std::max(passage_through(ray, room(), -ray.radius).leaves, 0.0);
    for (const Box& box : arena_.boxes) {
        const Passage passage = passage_through(ray, box, ray.radius);
        if (passage.enters <= passage.leaves && passage.leaves > 0) {
            nearest = std::min(nearest, std::max(passage.enters, 0.0));
        }
    }
    return nearest <= ray.length ? std::optional(static_cast<float>(nearest)) : std::nullopt;
}

std::optional<BodyHit> BoxPhysics::trace_body(const Ray& ray, const Body& body,
                                              Position feet) const {
    const Position offset = ray.from - feet;
    const auto ball = [&](float height, double radius) {
        return time_to_reach(offset - Position{0, 0, height}, ray.direction, radius);
    };
    const double radius = double{body.radius} + ray.radius;
    const float top = body.height - body.radius;
    double nearest = std::min(ball(body.radius, radius), ball(top, radius));
    const double side = time_to_reach(level_part(offset), level_part(ray.direction), radius);
    if (side < nearest) {
        const double height = offset.z + (ray.direction.z * side);
        nearest = height >= body.radius && height <= top ? side : nearest;
    }
    if (nearest > ray.length) {
        return std::nullopt;
    }
    // A sweep forgives a near miss, but does not widen the weak spot.
    return BodyHit{static_cast<float>(nearest),
                   body.weak_spot_radius > 0 && ball(body.height - body.weak_spot_radius,
                                                     body.weak_spot_radius) < unbounded};
}

Position BoxPhysics::move(const Body& body, Position feet, Position displacement) const {
    const auto pieces = static_cast<int>(
        std::clamp(std::ceil(length(displacement) / piece_length_max), 1.0, pieces_max));
    const Position piece = displacement * (1.0 / pieces);
    for (int done = 0; done < pieces; ++done) {
        feet.x = slide(body, feet, &Position::x, &Position::y, piece.x);
        feet.y = slide(body, feet, &Position::y, &Position::x, piece.y);
    }
    return feet;
}

// A body that starts inside a box, or beyond a wall, is free to walk out.
float BoxPhysics::slide(const Body& body, Position feet, float Position::* along,
                        float Position::* across, float step) const {
    const float from = feet.*along;
    const Box walls = room();
    float low = std::min(from, walls.min.*along + body.radius);
    float high = std::max(from, walls.max.*along - body.radius);
    for (const Box& box : arena_.boxes) {
        if (feet.*across <= box.min.*across - body.radius ||
            feet.*across >= box.max.*across + body.radius || feet.z >= box.max.z ||
            feet.z + body.height <= box.min.z) {
            continue;
        }
        if (const float face = box.min.*along - body.radius; from <= face) {
            high = std::min(high, face);
        }
        if (const float face = box.max.*along + body.radius; from >= face) {
            low = std::max(low, face);
        }
    }
    return std::clamp(from + step, low, high);
}

} // namespace laglab::core
