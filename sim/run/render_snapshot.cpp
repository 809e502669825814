#include "sim/run/render_snapshot.hpp"

#include "core/arena/vectors.hpp"
#include "sim/base/text/units.hpp"

namespace laglab::sim {

RenderSnapshot snapshot_of(const Definitions& definitions, const Runtime& runtime, Time now) {
    RenderSnapshot snapshot;
    for (std::size_t index = 0; index < definitions.actors.size(); ++index) {
        const auto actor = static_cast<ActorId>(index);
        snapshot.avatars.push_back({runtime.facing(actor), runtime.is_alive(actor)});
        for (const ProjectileState& state : runtime.projectiles(actor)) {
            if (snapshot.projectiles.size() < RenderSnapshot::projectiles_max) {
                snapshot.projectiles.push_back(
                    {state.projectile, state.serial,
                     state.origin + (state.velocity * to_seconds(now - state.start))});
            }
        }
    }
    return snapshot;
}

} // namespace laglab::sim
