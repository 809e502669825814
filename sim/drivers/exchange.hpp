#pragma once

#include "sim/drivers/real_time.hpp"

namespace laglab::sim {

// A process's socket, from the handshake on: who is at which address, and what they have sent.
class Exchange final : private net::Socket::Receiver {
public:
    using Clock = std::chrono::steady_clock;

    struct Match {
        MachineId machine{};
        std::map<MachineId, net::Token> tokens{}; // By peer.
        Clock::time_point start{};                // Of frame 0.
    };

    struct Arrival {
        MachineId from;
        Time time;
        net::Bytes packet;
    };

    Exchange(const Scenario& scenario, const NodeOptions& options);

    // Returns once every player has joined.
    Match shake_hands(NodeObserver& observer);
    void send(MachineId to, Time arrival, net::ByteView packet);
    // What has come in since the last call, up to the deadline.
    std::vector<Arrival> receive_until(Clock::time_point deadline);

private:
    void on_packet(net::PeerId from, net::ByteView datagram) override;
    void on_closed(net::PeerId peer, const std::string& reason) override;

    void host(NodeObserver& observer);
    void join(NodeObserver& observer);
    void answer(net::PeerId peer, const net::Hello& hello);
    void take(const net::Answer& answer);
    void send_datagram(net::PeerId to, Time arrival, net::ByteView packet);

    const Scenario& scenario_;
    const NodeOptions& options_;
    net::Lobby lobby_;
    std::unique_ptr<net::Socket> socket_;
    std::map<net::PeerId, MachineId> machines_;
    std::map<MachineId, net::PeerId> peers_;
    Match match_;
    bool has_start_ = false;
    std::optional<std::string> denial_;
    Clock::time_point last_answer_;
    std::vector<Arrival> arrivals_;
    net::Bytes datagram_;
};

} // namespace laglab::sim
