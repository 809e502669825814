#pragma once

#include "core/actors/actor.hpp"

#include <bitset>

namespace laglab::core {

// How a player's controller, player state and pawn reach their client, for a player whose
// definition says when it binds its ability system.
class Spawning {
public:
    explicit Spawning(Machine& machine) : machine_(machine) {}

    // On the server, at a login: one part in each frame, so that one lost packet reorders them.
    void send_parts(const Actor& player, std::size_t from = 0);

    // On the client. True if that has made the player local.
    bool receive(Actor& player, PlayerPart part);
    void forget(Actor& player);

private:
    Machine& machine_;
    std::map<ActorId, Timer> timers_;
    std::map<ActorId, std::bitset<player_part_count>> arrived_;
};

} // namespace laglab::core
