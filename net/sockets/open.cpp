#include "net/sockets/asio_socket.hpp"

#include <system_error>

namespace laglab::net {
namespace {

std::unique_ptr<Socket> open(Protocol protocol, SocketRole role, const Address& address,
                             Socket::Receiver& receiver, Duration connect_timeout = {}) {
    const bool is_udp = protocol == Protocol::udp;
    try {
        return is_udp ? open_udp(role, address, receiver)
                      : open_tcp(role, address, receiver, connect_timeout);
    } catch (const std::system_error& error) {
        throw SocketError((role == SocketRole::listener ? "cannot listen on " : "cannot reach ") +
                          address.host + ":" + std::to_string(address.port) +
                          (is_udp ? " over UDP: " : " over TCP: ") + error.code().message());
    }
}

} // namespace

std::unique_ptr<Socket> listen(Protocol protocol, const Address& address,
                               Socket::Receiver& receiver) {
    return open(protocol, SocketRole::listener, address, receiver);
}

std::unique_ptr<Socket> connect(Protocol protocol, const Address& server,
                                Socket::Receiver& receiver, Duration timeout) {
    return open(protocol, SocketRole::connector, server, receiver, timeout);
}

} // namespace laglab::net
