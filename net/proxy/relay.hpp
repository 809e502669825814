// What the UDP and TCP proxies share: packets go through a link, and wait until they are due.
#pragma once

#include <laglab/net/proxy.hpp>

#include <asio/io_context.hpp>
#include <asio/steady_timer.hpp>

#include <map>

namespace laglab::net {

class Lane;

class Relay {
public:
    Relay(ProxyOptions chosen, FateSource& source) : options(std::move(chosen)), fates(source) {}

    [[nodiscard]] Time now() const;
    // The next client's number.
    MachineId admit();
    // Gives the packet back to its lane when it is due.
    void hold(std::shared_ptr<Lane> lane, ByteView packet, Time received, Time due);
    void wake_at(asio::steady_timer& timer, Time time) const { timer.expires_at(start_ + time); }

    const ProxyOptions options;
    FateSource& fates;
    ProxyFigures figures;
    std::size_t held_bytes = 0;
    // It comes after those, since the lanes that its handlers own are destroyed with it.
    asio::io_context context{1};

private:
    struct Held {
        std::shared_ptr<Lane> lane;
        Bytes packet;
        Time received;
    };

    void await_next();

    const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::uint16_t last_client_ = 0;
    std::multimap<Time, Held> held_;
    asio::steady_timer timer_{context};
};

// One direction of one client's traffic.
class Lane : public std::enable_shared_from_this<Lane> {
public:
    // What is kept for a packet beside its bytes, roughly, so that empty ones count too.
    static constexpr std::size_t held_overhead_bytes = 128;

    Lane(Relay& owner, MachineId from, MachineId to);
    Lane(const Lane&) = delete;
    Lane& operator=(const Lane&) = delete;
    virtual ~Lane() = default;

    // Sends it through the link. It may be damaged in place.
    void take(std::span<std::byte> packet, bool has_room = true);
    void release(ByteView packet, Time received, Time due);

protected:
    // False if it could not be sent.
    virtual bool pass_on(ByteView packet) = 0;

    [[nodiscard]] const Link& link() const { return link_; }
    [[nodiscard]] std::size_t held_bytes() const { return held_bytes_; }

    Relay& relay;

private:
    void hand_over(ByteView packet, Time received, Time due);

    ProxyFlow& flow_;
    Link link_;
    PacketName next_packet_;
    std::size_t held_bytes_ = 0;
};

// The socket that clients come to.
class Entrance {
public:
    virtual ~Entrance() = default;
    [[nodiscard]] virtual Address local_address() const = 0;
    // Adds to the relay's figures what the system has dropped since the last call.
    virtual void count_unread() {}
};

// Both throw std::system_error.
std::unique_ptr<Entrance> open_udp_entrance(Relay& relay);
std::unique_ptr<Entrance> open_tcp_entrance(Relay& relay);

// Throws SocketError if the proxy would send to itself.
template <class Endpoint>
void refuse_loop(const Endpoint& local, const Endpoint& target) {
    const bool is_any = local.address().is_unspecified() || target.address().is_unspecified();
    if (local == target || (local.port() == target.port() && is_any &&
                            (local.address().is_loopback() || target.address().is_loopback()))) {
        throw SocketError("the proxy would send to itself; give its target another port");
    }
}

} // namespace laglab::net
