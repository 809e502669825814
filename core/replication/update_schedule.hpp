#pragma once

#include "core/actors/actor.hpp"

#include <laglab/core/runtime.hpp>

namespace laglab::core {

// NetUpdateFrequency: when an actor that has changed gets its next update.
class UpdateSchedule {
public:
    explicit UpdateSchedule(const Machine& machine)
        : machine_(machine), latest_(machine.definitions.actors.size(), -forever / 2) {}

    void set_pace(UpdatePace pace) { pace_ = pace; }
    // If so, the update counts as made. If not, it is remembered.
    bool take_turn(const Actor& actor, bool is_forced);
    [[nodiscard]] std::optional<Time> next_due() const;

private:
    [[nodiscard]] Time next_turn(const Actor& actor) const;

    const Machine& machine_;
    UpdatePace pace_;
    std::vector<Time> latest_; // By actor.
    std::map<ActorId, Time> waiting_;
};

} // namespace laglab::core
