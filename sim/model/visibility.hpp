// Which machines can see an event or a finding, whatever the definitions say.
#pragma once

#include <laglab/core/definitions.hpp>

namespace laglab::sim {

enum class SeenOn : std::uint8_t {
    any_machine,
    server,
    controller,           // Where the actor takes its input: its client, or else the server.
    server_or_controller, // Where its abilities run.
    owning_client,
    other_clients,
    any_client,
};

constexpr bool is_seen(SeenOn where, MachineId view, MachineId owner) {
    const bool is_server = view == MachineId::server;
    switch (where) {
    case SeenOn::any_machine: break;
    case SeenOn::server: return is_server;
    case SeenOn::controller: return view == owner;
    case SeenOn::server_or_controller: return is_server || view == owner;
    case SeenOn::owning_client: return !is_server && view == owner;
    case SeenOn::other_clients: return !is_server && view != owner;
    case SeenOn::any_client: return !is_server;
    }
    return true;
}

} // namespace laglab::sim
