#pragma once

#include "sim/model/event_fields.hpp"
#include "sim/run/inbox.hpp"

#include <laglab/core/events.hpp>

#include <map>

namespace laglab::sim {

// The frames in which the packets of a recorded run were taken in.
struct Deliveries {
    // From, to, the time of sending, and the place among that frame's packets.
    using Packet = std::tuple<MachineId, MachineId, Time, std::uint8_t>;

    std::multimap<Packet, Time> frames{};
    // The recording stops here. What it has not seen taken in by then arrives as its link says.
    Time until = Time::max();

    void note(const Event& event) {
        if (event.kind == EventKind::packet_received) {
            frames.emplace(Packet{field::peer(event), event.machine, event.time - field::age(event),
                                  field::place_in_frame(event)},
                           event.time);
        }
    }
};

// Hands each packet over in the frame that took it in a recorded run, or never. So a packet that a
// busy machine got late, or a real socket lost, is treated the same way again.
class ReplayDelivery {
public:
    explicit ReplayDelivery(Deliveries deliveries) : deliveries_(std::move(deliveries)) {}

    void take(MachineId to, const Envelope& envelope, net::ByteView packet) {
        const auto [first, last] = deliveries_.frames.equal_range(
            {envelope.from, to, envelope.sent, envelope.index_in_frame});
        for (auto frame = first; frame != last; ++frame) {
            if (frame->second >= envelope.arrival) {
                held_.emplace(frame->second,
                              HeldPacket{to, envelope, {packet.begin(), packet.end()}});
                deliveries_.frames.erase(frame);
                return;
            }
        }
        if (deliveries_.until != Time::max()) {
            held_.emplace(std::max(envelope.arrival, deliveries_.until + Duration{1}),
                          HeldPacket{to, envelope, {packet.begin(), packet.end()}});
        }
    }

    // Call before every frame.
    void deliver(Time now, std::span<Inbox> inboxes) {
        while (!held_.empty() && held_.begin()->first <= now) {
            const HeldPacket& held = held_.begin()->second;
            inboxes[index_of(held.to)].add(held.envelope, held.packet);
            held_.erase(held_.begin());
        }
    }

private:
    struct HeldPacket {
        MachineId to;
        Envelope envelope;
        net::Bytes packet;
    };

    Deliveries deliveries_;
    std::multimap<Time, HeldPacket> held_;
};

} // namespace laglab::sim
