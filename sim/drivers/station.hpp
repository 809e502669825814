#pragma once

#include "sim/drivers/step_player.hpp"

#include <laglab/net/node.hpp>

namespace laglab::sim {

// One machine of a scenario: its node, its steps and its outgoing links. Both drivers run these,
// and differ only in how a packet gets from one station to another and in when frames are run.
class Station {
public:
    // Takes a packet that the link did not lose. The packet is valid only during the call.
    using Carrier = std::function<void(MachineId to, Time arrival, net::ByteView packet)>;

    // Keeps the references.
    Station(const Scenario& scenario, const Behaviours& behaviours, MachineId machine,
            net::Protocol protocol, net::FateSource& fates, EventSink& events);

    void connect(MachineId peer, net::Token token);
    // Keeps the packet for the first frame at or after its arrival.
    void deliver(MachineId from, Time arrival, net::ByteView packet);

    [[nodiscard]] Time next_frame() const { return clock_.time_of(frame_); }
    // The first frame that has something to do, unless more is delivered.
    [[nodiscard]] Time next_busy_frame() const;
    // `now` is the time of one of its frames, no earlier than next_frame().
    void run_frame(Time now, const Carrier& carrier);

    Runtime& runtime() { return node_.runtime(); }
    [[nodiscard]] bool is_settled() const { return node_.is_settled(); }
    void report_final_state(Time end) { node_.report_final_state(end); }

private:
    struct Outgoing {
        net::Link link;
        net::PacketName last_packet;
    };

    void play_frame(Time now, const Carrier& carrier);
    void stop_gameplay();
    void send(MachineId to, net::ByteView packet, Time now, const Carrier& carrier);

    const Scenario& scenario_;
    MachineId machine_;
    net::Protocol protocol_;
    net::FateSource& fates_;
    EventSink& events_;
    FrameClock clock_;
    net::Node node_;
    StepPlayer steps_;
    std::map<MachineId, Outgoing> outgoing_;
    // Packets that arrive together are taken by sender, and then in the order sent.
    std::multimap<std::pair<Time, MachineId>, net::Bytes> inbox_;
    std::int64_t frame_ = 0;
    Time own_deadline_{};
    bool is_draining_ = false;
};

} // namespace laglab::sim
