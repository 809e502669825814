#pragma once

#include <laglab/core/runtime.hpp>

namespace laglab::sim {

// What a picture of one machine's frame needs beyond its events, as seen from above. It changes
// in every frame and no check reads it, so it is in no trace or digest.
struct RenderSnapshot {
    struct Avatar {
        Position facing{};
        bool is_alive = false;

        void serialize(auto& archive) { archive(facing.x, facing.y, is_alive); }
    };
    struct Projectile {
        ProjectileId id{};
        Serial serial{};
        Position position{};

        void serialize(auto& archive) { archive(id, serial, position.x, position.y); }
    };

    static constexpr std::size_t projectiles_max = 1024;

    std::vector<Avatar> avatars{}; // By actor.
    std::vector<Projectile> projectiles{};

    void serialize(auto& archive) { archive(avatars, projectiles); }
};

} // namespace laglab::sim
