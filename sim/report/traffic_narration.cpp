#include "sim/report/traffic_narration.hpp"

#include <laglab/net/node.hpp>

#include <fmt/format.h>

namespace laglab::sim {

std::string narrate_traffic(const Scenario& scenario, const Event& event) {

    const std::string_view peer = scenario.name_of(MachineId{event.subject});
    switch (event.kind) {
    case EventKind::packet_sent: return fmt::format("sends {} bytes to {}", event.value, peer);
    case EventKind::packet_lost: return fmt::format("a packet to {} is lost", peer);
    case EventKind::packet_refused: return fmt::format("refuses a packet from {}", peer);
    case EventKind::message_refused: return fmt::format("refuses a message from {}", peer);
    default:
        return fmt::format("closes the connection with {}: {}", peer,
                           net::explain(static_cast<net::CloseReason>(event.reason)));
    }
}

} // namespace laglab::sim
