#include "sim/run/bot.hpp"

#include "core/arena/vectors.hpp"

#include <utility>

namespace laglab::sim {
namespace {

constexpr double side_change_chance = 0.25;

} // namespace

// Each starts at a time of its own, so that bots are out of step.
Bot::Bot(const Definitions& definitions, const BotPlan& plan, std::uint64_t seed)
    : definitions_(&definitions), plan_(&plan), random_({seed, index_of(plan.actor)}),
      next_(random_.between(0, plan.think_every.count() - 1)) {}

void Bot::play_due(Time now, Runtime& runtime) {
    if (now < next_) {
        return;
    }
    next_ = std::max(next_ + plan_->think_every, now + Duration{1});
    const ActorId self = plan_->actor;
    release_all(runtime);
    const std::optional<ActorId> enemy = nearest_enemy(runtime);
    const bool walks = plan_->strafes || plan_->chases_to;
    if (!enemy || !runtime.is_alive(self)) {
        if (walks) {
            runtime.walk(self, {});
        }
        return;
    }
    const Position to_enemy = level_part(runtime.position(*enemy) - runtime.position(self));
    const bool is_in_sight = runtime.has_line_of_sight(self, *enemy);
    runtime.aim(self, {enemy});
    if (walks) {
        runtime.walk(self, way_around(to_enemy, is_in_sight));
    }
    for (const auto& [ability, chance] : plan_->uses) {
        if (random_.happens(chance)) {
            held_.push_back(ability);
        }
    }
    if (is_in_sight && length(to_enemy) <= plan_->reach) {
        held_.insert(held_.end(), plan_->shoots.begin(), plan_->shoots.end());
    }
    for (const AbilityId ability : held_) {
        runtime.press(self, ability, plan_->line);
    }
}

void Bot::set_playing(bool is_playing, Time now, Runtime& runtime) {
    if (is_playing) {
        next_ = std::min(next_, now);
    } else if (std::exchange(next_, Time::max()) != Time::max()) {
        release_all(runtime);
        runtime.walk(plan_->actor, {});
    }
}

void Bot::release_all(Runtime& runtime) {
    for (const AbilityId ability : std::exchange(held_, {})) {
        runtime.release(plan_->actor, ability, plan_->line);
    }
}

std::optional<ActorId> Bot::nearest_enemy(const Runtime& runtime) const {
    const Position here = runtime.position(plan_->actor);
    std::optional<ActorId> nearest;
    for (const ActorId other : ids_of(definitions_->actors)) {
        if (runtime.is_alive(other) && !definitions_->are_allies(plan_->actor, other) &&
            (!nearest || distance(here, runtime.position(other)) <
                             distance(here, runtime.position(*nearest)))) {
            nearest = other;
        }
    }
    return nearest;
}

// A chaser sidesteps too while something is in the way, which gets it round most boxes.
Position Bot::way_around(Position to_enemy, bool is_in_sight) {
    if (random_.happens(side_change_chance)) {
        side_ = -side_;
    }
    const Position ahead = unit(to_enemy);
    const bool chases = plan_->chases_to && (!is_in_sight || length(to_enemy) > *plan_->chases_to);
    const bool sidesteps = plan_->strafes || !is_in_sight;
    return (ahead * (chases ? 1 : 0)) + (Position{-ahead.y, ahead.x, 0} * (sidesteps ? side_ : 0));
}

} // namespace laglab::sim
