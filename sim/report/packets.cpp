#include "sim/report/packets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace laglab::sim {
namespace {

class PacketCollector {
public:
    explicit PacketCollector(const Scenario& scenario) : scenario_(scenario) {}

    std::vector<PacketStory> packets;

    void on_event(const Event& event) {
        const MachineId peer{event.subject};
        if (event.kind == EventKind::packet_sent || event.kind == EventKind::packet_lost) {
            positions_[{event.machine, peer, event.time, event.reason}] = packets.size();
            packets.push_back(
                {event.machine, peer, event.time, {}, event.kind == EventKind::packet_lost});
            items_.clear();
        } else if (event.kind == EventKind::packet_carried && !packets.empty()) {
            load(packets.back(), event);
        } else if (event.kind == EventKind::packet_received) {
            const auto entry = positions_.extract(
                {peer, event.machine, event.time - Duration{event.related}, event.reason});
            if (entry) {
                packets[entry.mapped()].taken_in = event.time;
            }
        } else if (event.kind == EventKind::ability_activated &&
                   event.machine == MachineId::server) {
            accepted_.insert(event.activation);
        }
    }

private:
    void load(PacketStory& packet, const Event& event) {
        const auto kind = static_cast<net::MessageKind>(event.reason);
        std::string item(net::message_kind_names.at(event.reason));
        if (kind == net::MessageKind::verdict) {
            item = accepted_.contains(event.activation) ? "accept" : "REJECT";
        }
        if (event.related != 0) {
            item += " " +
                    scenario_.definitions.abilities[static_cast<AbilityId>(event.related - 1)].name;
        }
        if (event.key && event.key.issuer != MachineId::server) {
            item += fmt::format(" (key {})", event.key.number);
            packet.key = packet.key ? packet.key : event.key;
        }
        packet.has_resend |= event.cause == Cause::timer;
        packet.is_routine &= kind == net::MessageKind::move || kind == net::MessageKind::pose;
        if (items_.insert(item).second) {
            packet.contents += (packet.contents.empty() ? "" : ", ") + item;
        }
    }

    const Scenario& scenario_;
    std::map<std::tuple<MachineId, MachineId, Time, std::uint8_t>, std::size_t> positions_;
    std::set<ActivationId> accepted_;
    std::set<std::string> items_; // Of the latest packet.
};

} // namespace

std::vector<PacketStory> packets_in(const Scenario& scenario, std::span<const Event> events) {
    PacketCollector collector(scenario);
    for (const Event& event : events) {
        collector.on_event(event);
    }
    std::erase_if(collector.packets,
                  [](const PacketStory& packet) { return packet.contents.empty(); });
    return std::move(collector.packets);
}

} // namespace laglab::sim
