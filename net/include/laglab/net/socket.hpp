// Real UDP and TCP, both as a way to send whole packets.
#pragma once

#include <laglab/net/bytes.hpp>
#include <laglab/net/link.hpp>

#include <memory>
#include <stdexcept>
#include <string>

namespace laglab::net {

struct Address {
    std::string host = "127.0.0.1";
    std::uint16_t port = 0; // 0 lets a listener take any free port.
};

// The other end. For a socket that connected, it is the server.
enum class PeerId : std::uint64_t { server = 0 };

class SocketError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Single-threaded: nothing happens outside its calls.
class Socket {
public:
    class Receiver {
    public:
        virtual ~Receiver() = default;
        // The packet is valid only during the call, which may use the socket.
        virtual void on_packet(PeerId from, ByteView packet) = 0;
        // Over UDP only a client is told, and only if the server's machine says that the port is
        // closed. It may be called from `send`.
        virtual void on_closed(PeerId peer, const std::string& reason) = 0;
    };

    virtual ~Socket() = default;

    // Never blocks. At most datagram_bytes_max. A peer that is gone is ignored.
    virtual void send(PeerId to, ByteView packet) = 0;
    // Passes on what has arrived, and what arrives until the deadline.
    virtual void receive_until(std::chrono::steady_clock::time_point deadline) = 0;
    // Frees what is kept for a peer. What was sent to it is still delivered, if it can be.
    virtual void forget(PeerId peer) = 0;

    [[nodiscard]] virtual Address local_address() const = 0;
    [[nodiscard]] virtual std::string describe(PeerId peer) const = 0;
};

inline constexpr Duration default_connect_timeout = std::chrono::seconds(15);

// Both keep the receiver, and throw SocketError.
std::unique_ptr<Socket> listen(Protocol protocol, const Address& address,
                               Socket::Receiver& receiver);
// Over TCP it waits for the server, up to the timeout.
std::unique_ptr<Socket> connect(Protocol protocol, const Address& server,
                                Socket::Receiver& receiver,
                                Duration timeout = default_connect_timeout);

} // namespace laglab::net
