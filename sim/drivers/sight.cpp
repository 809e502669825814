#include "sim/drivers/sight.hpp"

#include "core/arena/vectors.hpp"
#include "sim/text/units.hpp"

namespace laglab::sim {

Sight sight_of(const Definitions& definitions, const Runtime& runtime, Time now) {
    Sight sight;
    for (std::size_t index = 0; index < definitions.actors.size(); ++index) {
        const auto actor = static_cast<ActorId>(index);
        sight.avatars.push_back({runtime.facing(actor), runtime.is_alive(actor)});
        for (const ProjectileState& state : runtime.projectiles(actor)) {
            if (sight.projectiles.size() < Sight::projectiles_max) {
                sight.projectiles.push_back(
                    {state.projectile, state.serial,
                     state.origin + (state.velocity * to_seconds(now - state.start))});
            }
        }
    }
    return sight;
}

} // namespace laglab::sim
