#include "net/sockets/asio_socket.hpp"
#include "net/sockets/os/datagrams.hpp"

#include <spdlog/spdlog.h>

#include <array>
#include <functional>
#include <map>

namespace laglab::net {
namespace {

class UdpSocket final : public AsioSocket {
public:
    UdpSocket(SocketRole role, const Address& address, Receiver& receiver)
        : receiver_(receiver), role_(role), socket_(context()) {
        const Udp::endpoint endpoint = resolve<Udp>(context(), address);
        socket_.open(endpoint.protocol());
        if (role == SocketRole::listener) {
            bind_for_routes(socket_, endpoint);
        } else {
            // Connecting takes a local address on the route to the server, and filters out others.
            socket_.connect(endpoint);
            remember({endpoint}, PeerId::server);
        }
        socket_.non_blocking(true);
        socket_.set_option(Udp::socket::receive_buffer_size(receive_buffer_bytes));
        receive_datagrams(socket_, buffer_, std::bind_front(&UdpSocket::on_datagram, this));
    }

    void send(PeerId to, ByteView packet) override {
        const auto found = routes_.find(to);
        if (found == routes_.end()) {
            return;
        }
        if (const std::error_code error = send_datagram(socket_, packet, found->second)) {
            spdlog::debug("a packet to {} was not sent: {}", describe(to), error.message());
            tell_if_refused(error);
        }
    }

    void forget(PeerId peer) override {
        if (const auto entry = routes_.extract(peer)) {
            peers_.erase(entry.mapped());
        }
    }

    [[nodiscard]] Address local_address() const override {
        return address_of(socket_.local_endpoint());
    }

    [[nodiscard]] std::string describe(PeerId peer) const override {
        const auto found = routes_.find(peer);
        return found == routes_.end() ? "a forgotten peer" : text_of(found->second.peer);
    }

private:
    static constexpr int receive_buffer_bytes = 1 << 20;

    void remember(const Route& route, PeerId peer) {
        peers_.emplace(route, peer);
        routes_.emplace(peer, route);
    }

    void tell_if_refused(std::error_code error) {
        if (role_ == SocketRole::connector && error == asio::error::connection_refused) {
            receiver_.on_closed(PeerId::server, "nothing listens on its port");
        }
    }

    void on_datagram(std::error_code error, ByteView datagram, const Route& route) {
        if (error || datagram.size() > datagram_bytes_max) {
            spdlog::debug("a datagram was dropped: {}", error ? error.message() : "it is too long");
            tell_if_refused(error);
            return;
        }
        if (!peers_.contains(route)) {
            if (peers_.size() == peers_max) {
                return;
            }
            remember(route, PeerId{++peers_seen_});
        }
        receiver_.on_packet(peers_.at(route), datagram);
    }

    Receiver& receiver_;
    SocketRole role_;
    Udp::socket socket_;
    std::map<Route, PeerId> peers_;
    std::map<PeerId, Route> routes_;
    std::uint64_t peers_seen_ = 0;
    // One byte too many shows that a datagram was cut short.
    std::array<std::byte, datagram_bytes_max + 1> buffer_{};
};

} // namespace

std::unique_ptr<Socket> open_udp(SocketRole role, const Address& address,
                                 Socket::Receiver& receiver) {
    return std::make_unique<UdpSocket>(role, address, receiver);
}

} // namespace laglab::net
