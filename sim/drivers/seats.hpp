#pragma once

#include "sim/scenario/scenario.hpp"

namespace laglab::sim {

// A lobby with a seat for each of the scenario's players.
template <class MakeToken>
net::Lobby lobby_for(const Scenario& scenario, MakeToken make_token) {
    std::vector<net::Lobby::Seat> seats;
    seats.reserve(scenario.clients.size());
    for (const Client& client : scenario.clients) {
        seats.push_back({client.player, static_cast<MachineId>(seats.size() + 1), make_token()});
    }
    return {scenario.fingerprint, std::move(seats)};
}

} // namespace laglab::sim
