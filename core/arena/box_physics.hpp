#pragma once

#include <laglab/core/physics.hpp>

namespace laglab::core {

// Boxes, a floor and capsules. Against a box, a sphere or a body counts as its bounding box.
class BoxPhysics final : public Physics {
public:
    explicit BoxPhysics(const ArenaDefinition& arena) : arena_(arena) {}

    [[nodiscard]] std::optional<float> trace_level(const Ray& ray) const override;
    [[nodiscard]] std::optional<BodyHit> trace_body(const Ray& ray, const Body& body,
                                                    Position feet) const override;
    // It slides along what it meets, and keeps its height.
    [[nodiscard]] Position move(const Body& body, Position feet,
                                Position displacement) const override;

private:
    // The room that the floor and the walls leave.
    [[nodiscard]] Box room() const;
    [[nodiscard]] float slide(const Body& body, Position feet, float Position::* along,
                              float Position::* across, float step) const;

    const ArenaDefinition& arena_;
};

} // namespace laglab::core
