#pragma once

#include "net/wire/bytes.hpp"
#include "sim/base/os/timeout.hpp"
#include "sim/run/inbox.hpp"
#include "sim/run/real_time.hpp"

#include <laglab/net/node.hpp>

namespace laglab::sim {

// A process's socket, from the handshake on: who is at which address, and what they have sent.
//
// A datagram is a varint of 0 and a packet of the handshake, or else an envelope and a packet:
//
//     varint  the microsecond at which the link lets it arrive
//     varint  how long before that it was sent
//     u8      its place among the packets of that frame
class SocketSession final : private net::Socket::Receiver {
public:
    using Clock = std::chrono::steady_clock;

    // A peer is dropped if its packets that have yet to be taken in fill more memory than this.
    static constexpr std::size_t waiting_bytes_max = std::size_t{8} << 20U;

    struct Match {
        MachineId machine{};
        std::map<MachineId, net::Token> tokens{}; // Of the peers that are there at the start.
        Clock::time_point start{};                // Of frame 0.
        bool is_late = false;                     // For a client: the server started without it.
    };

    // What has happened to one peer since the start, or since the last notification.
    struct Notification {
        std::optional<net::Token> token{}; // Another process has taken its seat.
        std::optional<net::CloseReason> lost{};
    };

    // Keeps the references.
    SocketSession(const Scenario& scenario, const NodeOptions& options, Inbox& inbox);

    // Returns once the time of frame 0 is known.
    Match handshake(NodeObserver& observer);
    void send(MachineId to, const Envelope& envelope, net::ByteView packet);
    // Fills the inbox with what comes in up to the deadline.
    std::map<MachineId, Notification> receive_until(Clock::time_point deadline);

private:
    struct Seat {
        net::PeerId peer;
        net::Token token;
        bool is_late;
    };

    void on_packet(net::PeerId from, net::ByteView datagram) override;
    void on_closed(net::PeerId peer, const std::string& reason) override;
    void take_in(MachineId from, Time arrival, net::ByteReader& reader);
    void send_handshake(net::PeerId to, net::ByteView packet);

    void host(NodeObserver& observer);
    void answer(net::PeerId peer, net::ByteView packet);
    void seat(net::PeerId peer, net::Welcome& welcome);
    void unseat(MachineId machine);
    void start_if_enough_have_joined(Duration delay);

    void join(NodeObserver& observer);
    void take(const net::Answer& answer);

    [[nodiscard]] Time uptime() const;

    const Scenario& scenario_;
    const NodeOptions& options_;
    Inbox& inbox_;
    const Clock::time_point created_ = Clock::now();
    std::unique_ptr<net::Socket> socket_;
    std::map<net::PeerId, MachineId> machines_;
    std::map<MachineId, Seat> seats_;
    Match match_;
    bool has_start_ = false;
    std::map<MachineId, Notification> notifications_;
    net::ByteWriter datagram_;

    // On the server.
    net::Lobby lobby_;
    Time next_warning_{};

    // On a client.
    net::Hello hello_;
    std::optional<Time> first_denied_;
    std::optional<std::string> denial_; // Once it is final.
    Timeout welcome_timeout_;
    bool must_reconnect_ = true;
};

} // namespace laglab::sim
