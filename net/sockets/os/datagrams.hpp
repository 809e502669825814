// What UDP needs and asio does not offer. Only Linux has all of it so far.
#pragma once

#include <laglab/net/bytes.hpp>

#include <asio/ip/udp.hpp>

#include <array>
#include <optional>

namespace laglab::net {

// A socket that listens on every address must answer from the one that the peer sent to. From any
// other, the peer's system drops the answer.
struct Route {
    asio::ip::udp::endpoint peer{};
    // In the system's own form. Zeros let the system choose.
    std::array<std::size_t, 40 / sizeof(std::size_t)> local{};

    bool operator<(const Route& other) const {
        return std::tie(peer, local) < std::tie(other.peer, other.local);
    }
};

// Binds it so that `receive_datagram` can tell the local address. Throws std::system_error.
void bind_for_routes(asio::ip::udp::socket& socket, const asio::ip::udp::endpoint& endpoint);

// These two are for a socket that does not block.
std::error_code send_datagram(asio::ip::udp::socket& socket, ByteView datagram, Route route);
// Shortens `buffer` to what it received.
std::error_code receive_datagram(asio::ip::udp::socket& socket, std::span<std::byte>& buffer,
                                 Route& route);

// How many datagrams the system has dropped at the socket so far. The count may wrap around.
std::optional<std::uint32_t> count_drops(asio::ip::udp::socket& socket);

// Calls `handler(error, datagram, route)` for each that arrives, until the context is destroyed.
template <class Handler>
void receive_datagrams(asio::ip::udp::socket& socket, std::span<std::byte> buffer,
                       Handler handler) {
    socket.async_wait(socket.wait_read, [&socket, buffer, handler](std::error_code /*seen below*/) {
        constexpr int batch_max = 16; // So that a flood delays no timer.
        for (int count = 0; count < batch_max; ++count) {
            std::span datagram = buffer;
            Route route;
            const std::error_code error = receive_datagram(socket, datagram, route);
            if (error == asio::error::would_block) {
                break;
            }
            handler(error, datagram, route);
        }
        receive_datagrams(socket, buffer, handler);
    });
}

} // namespace laglab::net
