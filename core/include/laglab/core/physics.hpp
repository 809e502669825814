// All that the runtime asks of geometry. The default is the boxes and capsules of the definitions,
// and an engine can bring its own through Behaviours::physics.
#pragma once

#include <laglab/core/arena.hpp>

namespace laglab {

// A line, or with a radius the path of a sphere.
struct Ray {
    Position from{};
    Position direction{}; // Of length 1.
    float length = 0;
    float radius = 0;
};

struct BodyHit {
    float distance = 0; // Along the ray.
    bool is_weak_spot = false;
};

// An answer must depend on the arguments alone: the server asks about the past, and a client
// asks again when it replays its moves.
class Physics {
public:
    virtual ~Physics() = default;

    // How far the ray gets before the level stops it, if it does.
    [[nodiscard]] virtual std::optional<float> trace_level(const Ray& ray) const = 0;
    [[nodiscard]] virtual std::optional<BodyHit> trace_body(const Ray& ray, const Body& body,
                                                            Position feet) const = 0;
    // Where a body ends up that tries to go that far. Bodies do not block each other.
    [[nodiscard]] virtual Position move(const Body& body, Position feet,
                                        Position displacement) const = 0;
};

} // namespace laglab
