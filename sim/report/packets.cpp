#include "sim/report/packets.hpp"

#include "sim/model/event_fields.hpp"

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
        if (event.kind == EventKind::packet_sent || event.kind == EventKind::packet_lost) {
            positions_[{event.machine, field::peer(event), event.time,
                        field::place_in_frame(event)}] = packets.size();
            packets.push_back({event.machine,
                               field::peer(event),
                               event.time,
                               {},
                               event.kind == EventKind::packet_lost});
            items_.clear();
        } else if (event.kind == EventKind::packet_carried && !packets.empty()) {
            load(packets.back(), event);
        } else if (event.kind == EventKind::packet_received) {
            const auto entry =
                positions_.extract({field::peer(event), event.machine,
                                    event.time - field::age(event), field::place_in_frame(event)});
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
        const auto kind = field::message(event);
        std::string item(net::message_kind_names.at(index_of(kind)));
        if (kind == net::MessageKind::verdict) {
            item = accepted_.contains(event.activation) ? "accept" : "REJECT";
        }
        if (const auto ability = field::carried_ability(event)) {
            item += " " + scenario_.definitions.abilities[*ability].name;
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
