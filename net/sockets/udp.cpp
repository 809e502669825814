#include "net/sockets/asio_socket.hpp"

#include <asio/ip/udp.hpp>
#include <spdlog/spdlog.h>

#include <array>
#include <map>

namespace laglab::net {
namespace {

using Udp = asio::ip::udp;

class UdpSocket final : public AsioSocket {
public:
    UdpSocket(SocketRole role, const Address& address, Receiver& receiver)
        : receiver_(receiver), role_(role), socket_(context()) {
        const Udp::endpoint endpoint = resolve<Udp>(context(), address);
        socket_.open(endpoint.protocol());
        if (role == SocketRole::listener) {
            socket_.bind(endpoint);
        } else {
            // Connecting takes a local address on the route to the server, and filters out others.
            socket_.connect(endpoint);
            remember(endpoint, PeerId::server);
        }
        socket_.non_blocking(true);
        socket_.set_option(Udp::socket::receive_buffer_size(receive_buffer_bytes));
        receive_next();
    }

    void send(PeerId to, ByteView packet) override {
        const auto found = endpoints_.find(to);
        if (found == endpoints_.end()) {
            return;
        }
        std::error_code error;
        socket_.send_to(asio::buffer(packet.data(), packet.size()), found->second, 0, error);
        if (error) {
            spdlog::debug("a packet to {} was not sent: {}", describe(to), error.message());
            tell_if_refused(error);
        }
    }

    void forget(PeerId peer) override {
        if (const auto entry = endpoints_.extract(peer)) {
            peers_.erase(entry.mapped());
        }
    }

    [[nodiscard]] Address local_address() const override {
        return {socket_.local_endpoint().address().to_string(), socket_.local_endpoint().port()};
    }

    [[nodiscard]] std::string describe(PeerId peer) const override {
        const auto found = endpoints_.find(peer);
        return found == endpoints_.end() ? "a forgotten peer" : text_of(found->second);
    }

private:
    static constexpr int receive_buffer_bytes = 1 << 20;

    void remember(const Udp::endpoint& endpoint, PeerId peer) {
        peers_.emplace(endpoint, peer);
        endpoints_.emplace(peer, endpoint);
    }

    void tell_if_refused(std::error_code error) {
        if (role_ == SocketRole::connector && error == asio::error::connection_refused) {
            receiver_.on_closed(PeerId::server, "nothing listens on its port");
        }
    }

    void receive_next() {
        socket_.async_receive_from(asio::buffer(buffer_), sender_,
                                   [this](std::error_code error, std::size_t size) {
                                       on_datagram(error, size);
                                       receive_next();
                                   });
    }

    void on_datagram(std::error_code error, std::size_t size) {
        if (error || size > datagram_bytes_max) {
            spdlog::debug("a datagram was dropped: {}", error ? error.message() : "it is too long");
            tell_if_refused(error);
            return;
        }
        if (!peers_.contains(sender_)) {
            if (peers_.size() == peers_max) {
                return;
            }
            remember(sender_, PeerId{++peers_seen_});
        }
        receiver_.on_packet(peers_.at(sender_), ByteView(buffer_).first(size));
    }

    Receiver& receiver_;
    SocketRole role_;
    Udp::socket socket_;
    std::map<Udp::endpoint, PeerId> peers_;
    std::map<PeerId, Udp::endpoint> endpoints_;
    std::uint64_t peers_seen_ = 0;
    Udp::endpoint sender_;
    // One byte too many shows that a datagram was cut short.
    std::array<std::byte, datagram_bytes_max + 1> buffer_{};
};

} // namespace

std::unique_ptr<Socket> open_udp(SocketRole role, const Address& address,
                                 Socket::Receiver& receiver) {
    return std::make_unique<UdpSocket>(role, address, receiver);
}

} // namespace laglab::net
