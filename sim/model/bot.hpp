#pragma once

#include <laglab/core/types.hpp>

namespace laglab::sim {

// How a bot plays an actor, against the nearest enemy that its machine shows.
struct BotPlan {
    ActorId actor{};
    Duration think_every{250'000};
    bool strafes = false;
    std::optional<float> chases_to{}; // The distance at which it stops.
    std::vector<AbilityId> shoots{};  // Held while the enemy is in sight and in reach.
    float reach = coordinate_max;
    std::vector<std::pair<AbilityId, double>> uses{}; // With its chance at each decision.
    SourceLine line{};
};

} // namespace laglab::sim
