#pragma once

#include <laglab/net/socket.hpp>

namespace laglab::net {

enum class SocketRole : std::uint8_t { listener, connector };

// Both throw std::system_error.
std::unique_ptr<Socket> open_udp(SocketRole role, const Address& address,
                                 Socket::Receiver& receiver);
std::unique_ptr<Socket> open_tcp(SocketRole role, const Address& address,
                                 Socket::Receiver& receiver, Duration connect_timeout);

} // namespace laglab::net
