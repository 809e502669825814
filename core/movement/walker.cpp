#include "core/movement/walker.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

constexpr double arrival_distance = 0.01;

} // namespace

Position Walker::input() const {
    const Position way = steering.goal ? level_part(*steering.goal - actor_->position) : Position{};
    const Position sum =
        added_input + (length(way) < arrival_distance ? steering.direction : unit(way));
    return sum * (1 / std::max(length(sum), 1.0));
}

std::optional<Stride> Walker::next_stride() {
    const bool drives_dash = dash && !dash->follows_owner;
    std::optional<Stride> stride;
    if (since_) {
        Position direction = held_.direction;
        if (held_.goal) {
            const Position way = level_part(*held_.goal - actor_->position);
            const double reach = speed() * seconds_in(machine_->now - *since_);
            direction = way * (1 / std::max({length(way), reach, arrival_distance}));
        }
        stride = {*since_, machine_->now, direction.x, direction.y,
                  drives_dash && dash->has_begun ? dash->activation : ActivationId{}};
    }
    if (steering.goal && length(level_part(*steering.goal - actor_->position)) < arrival_distance) {
        steering = {};
    }
    held_ = added_input == Position{} ? steering : Steering{input()};
    added_input = {};
    if (drives_dash) {
        dash->has_begun = true;
    }
    since_ = drives_dash || !held_.is_idle() ? std::optional(machine_->now) : std::nullopt;
    return stride;
}

Position Walker::take(const Stride& stride, Cause cause) {
    const Position displacement = dash && dash->activation == stride.dash
                                      ? dash->advance(machine_->definitions, *space_,
                                                      actor_->position, stride.until - stride.from)
                                      : walked(stride);
    space_->place(*actor_, moved(actor_->position, displacement), cause);
    return displacement;
}

Position Walker::walked(const Stride& stride) const {
    return Position{stride.x, stride.y} * (speed() * seconds_in(stride.until - stride.from));
}

Position Walker::moved(Position feet, Position displacement) const {
    return displacement == Position{} || !actor_->is_alive()
               ? feet
               : space_->physics().move(actor_->definition.body, feet, displacement);
}

void Walker::follow_aim() const {
    if (aim) {
        actor_->aim = unit(space_->point_of(*aim) - eye_of(*actor_), actor_->aim);
    }
}

double Walker::speed() const {
    const auto& speed = machine_->definitions.arena.speed;
    const auto* attribute = std::get_if<AttributeId>(&speed);
    return std::clamp(attribute != nullptr ? actor_->attribute(*attribute) : std::get<float>(speed),
                      0.0F, coordinate_max);
}

} // namespace laglab::core
