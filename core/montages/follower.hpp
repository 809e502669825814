#pragma once

#include "core/actors/actor.hpp"
#include "core/montages/play_head.hpp"

namespace laglab::core {

// Shows the montages of other players' actors, from the server's state.
class MontageFollower {
public:
    // A position that is off by no more than this is left alone.
    static constexpr Duration drift_max{100'000};

    explicit MontageFollower(const Machine& machine) : machine_(machine) {}

    void receive(Authority authority, Actor& actor, const MontageState& state);

private:
    void follow_position(const Actor& actor, bool has_jumped);

    const Machine& machine_;
    std::map<ActorId, PlayHead> heads_;
};

} // namespace laglab::core
