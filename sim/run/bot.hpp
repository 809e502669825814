#pragma once

#include "core/base/random.hpp"
#include "sim/model/scenario.hpp"

#include <laglab/core/runtime.hpp>

namespace laglab::sim {

// Gives one actor's inputs, from the seed and from what its own machine shows.
class Bot {
public:
    // Keeps both references.
    Bot(const Definitions& definitions, const BotPlan& plan, std::uint64_t seed);

    void play_due(Time now, Runtime& runtime);
    // One that stops lets go of everything, so that a person can take over.
    void set_playing(bool is_playing, Time now, Runtime& runtime);
    [[nodiscard]] ActorId actor() const { return plan_->actor; }
    [[nodiscard]] Time next_due() const { return next_; }

private:
    void release_all(Runtime& runtime);
    [[nodiscard]] std::optional<ActorId> nearest_enemy(const Runtime& runtime) const;
    Position way_around(Position to_enemy, bool is_in_sight);

    const Definitions* definitions_;
    const BotPlan* plan_;
    Random random_;
    Time next_;
    float side_ = 1;
    std::vector<AbilityId> held_;
};

} // namespace laglab::sim
