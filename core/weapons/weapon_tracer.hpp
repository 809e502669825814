#pragma once

#include "core/base/random.hpp"
#include "core/movement/movement.hpp"

#include <map>

namespace laglab::core {

// A weapon where its actor is controlled: heat, the traces, and the hit markers.
class WeaponTracer {
public:
    WeaponTracer(const Machine& machine, const Space& space, const Movement& movement)
        : machine_(machine), space_(space), movement_(movement) {}

    // Changes nothing, so until the next shot it gives the same pellets for the same aim.
    [[nodiscard]] std::vector<Target> trace(const Actor& shooter, WeaponId weapon) const;
    // Adds heat, and shows a marker for each enemy that is hit until `settle` has the verdict.
    Shot fire(const Actor& shooter, WeaponId weapon, std::vector<Target>& targets,
              const Origin& origin);
    void settle(const ShotVerdict& verdict);
    void drop_markers();

private:
    struct Heat {
        float level = 0;
        Time at{};
    };
    struct Markers {
        ActorId shooter;
        WeaponId weapon;
        Origin origin;
        std::vector<std::pair<std::uint16_t, ActorId>> hits{}; // By position in the target data.
    };

    [[nodiscard]] float heat_of(ActorId shooter, WeaponId weapon) const;
    [[nodiscard]] Random next_shots_random(ActorId shooter) const;
    void show(EventKind kind, const Markers& markers, ActorId target, Cause cause) const;

    const Machine& machine_;
    const Space& space_;
    const Movement& movement_;
    std::map<std::pair<ActorId, WeaponId>, Heat> heat_;
    std::map<ActorId, std::uint32_t> shots_;
    std::map<std::pair<ActorId, std::uint16_t>, Markers> unconfirmed_; // By batch.
};

} // namespace laglab::core
