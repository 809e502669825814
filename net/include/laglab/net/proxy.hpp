// The link model between any two programs.
#pragma once

#include <laglab/net/socket.hpp>

namespace laglab::net {

struct ProxyOptions {
    Address listen{};
    Address target{};
    // Every client gets a link of its own like this. Its protocol is that of the sockets, and
    // over UDP a client is forgotten once nothing has passed for its time-out.
    LinkSettings link{};
    LinkChanges changes{};                              // Timed from the proxy's start.
    Duration connect_timeout = default_connect_timeout; // Over TCP. Then the client is closed.
};

// One direction, over all clients. Over TCP a packet is one read, of at most a segment.
struct ProxyFlow {
    std::uint64_t packets = 0;
    std::uint64_t bytes = 0;
    std::uint64_t lost = 0; // Corrupted ones too. Over TCP, those that stalled.
    std::uint64_t duplicated = 0;
    std::uint64_t passed_on = 0;
    // Datagrams that were dropped outside the link. The first two are not among `packets`.
    std::uint64_t unread = 0;      // By the system, as they came faster than the proxy read them.
    std::uint64_t turned_away = 0; // From a client for which there was no room.
    std::uint64_t unsent = 0;      // The system refused to send them.
    // Sums over `packets`, of the settings under which each came in.
    double configured_loss_sum = 0;
    Duration configured_delay_sum{};
    // Over `passed_on`, by the clock.
    Duration delay_sum{};
    Duration delay_max{};
    Duration lateness_max{}; // Beyond what the link model asked for.

    void add(const ProxyFlow& other);
};

struct ProxyFigures {
    ProxyFlow up{};
    ProxyFlow down{};
    std::size_t clients = 0; // At this moment.
};

// Single-threaded: nothing happens outside its calls.
class Proxy {
public:
    // More are turned away. Over TCP each takes two of the usual 1,024 open files.
    static constexpr std::size_t clients_max = 480;

    // Keeps the source. Clients are machines 1, 2 and so on, in the order in which they come, and
    // each packet is a frame of its own. Throws SocketError.
    Proxy(const ProxyOptions& options, FateSource& fates);
    Proxy(const Proxy&) = delete;
    Proxy& operator=(const Proxy&) = delete;
    ~Proxy();

    void run_until(std::chrono::steady_clock::time_point deadline);
    // What has happened since the last call.
    ProxyFigures take_figures();
    [[nodiscard]] Address local_address() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace laglab::net
