// Each client gets a socket of its own towards the target, so that the target can tell them apart.
#include "net/proxy/relay.hpp"
#include "net/sockets/endpoints.hpp"
#include "net/sockets/os/datagrams.hpp"

#include <spdlog/spdlog.h>

namespace laglab::net {
namespace {

constexpr std::size_t any_datagram_bytes_max = 65536;
constexpr int kernel_buffer_bytes = 4 << 20;
// Over all clients. Beyond it packets are lost.
constexpr std::size_t held_datagram_bytes_max = std::size_t{256} << 20U;
constexpr std::chrono::seconds sweep_interval{1};

class DatagramLane final : public Lane {
public:
    DatagramLane(Relay& owner, MachineId from, MachineId to, std::shared_ptr<Udp::socket> socket,
                 Route route)
        : Lane(owner, from, to), socket_(std::move(socket)), route_(std::move(route)),
          last_active_(owner.now()) {}

    void take_datagram(std::span<std::byte> datagram) {
        last_active_ = relay.now();
        take(datagram, relay.held_bytes < held_datagram_bytes_max);
    }

    [[nodiscard]] bool is_idle() const {
        return held_bytes() == 0 && relay.now() - last_active_ > relay.options.link.time_out;
    }

private:
    bool pass_on(ByteView packet) override {
        const std::error_code error = send_datagram(*socket_, packet, route_);
        if (error) {
            spdlog::debug("a packet to {} was not sent: {}", text_of(route_.peer), error.message());
        }
        return !error;
    }

    std::shared_ptr<Udp::socket> socket_;
    Route route_;
    Time last_active_;
};

struct UdpClient {
    std::shared_ptr<Udp::socket> to_target;
    std::shared_ptr<DatagramLane> up;
    std::shared_ptr<DatagramLane> down;
    Bytes received = Bytes(any_datagram_bytes_max);
    bool has_been_refused = false;
    std::uint32_t drops_counted = 0;
};

class UdpEntrance final : public Entrance {
public:
    explicit UdpEntrance(Relay& relay)
        : relay_(relay), target_(resolve<Udp>(relay.context, relay.options.target)) {
        const Udp::endpoint endpoint = resolve<Udp>(relay.context, relay.options.listen);
        socket_ = open_socket(endpoint.protocol());
        bind_for_routes(*socket_, endpoint);
        refuse_loop(socket_->local_endpoint(), target_);
        receive_from_clients();
        sweep();
    }

    [[nodiscard]] Address local_address() const override {
        return address_of(socket_->local_endpoint());
    }

    void count_unread() override {
        relay_.figures.up.unread += new_drops(*socket_, drops_counted_);
        for (const auto& [address, client] : clients_) {
            count_unread_for(*client);
        }
    }

private:
    void count_unread_for(UdpClient& client) {
        relay_.figures.down.unread += new_drops(*client.to_target, client.drops_counted);
    }

    std::uint32_t new_drops(Udp::socket& socket, std::uint32_t& counted) {
        if (const std::optional<std::uint32_t> drops = count_drops(socket)) {
            return *drops - std::exchange(counted, *drops);
        }
        if (!std::exchange(has_warned_of_drops_, true)) {
            spdlog::warn("this system does not say what it drops, so the loss may be higher");
        }
        return 0;
    }

    [[nodiscard]] std::shared_ptr<Udp::socket> open_socket(Udp protocol) const {
        auto socket = std::make_shared<Udp::socket>(relay_.context, protocol);
        socket->non_blocking(true);
        socket->set_option(Udp::socket::receive_buffer_size(kernel_buffer_bytes));
        socket->set_option(Udp::socket::send_buffer_size(kernel_buffer_bytes));
        return socket;
    }

    void receive_from_clients() {
        receive_datagrams(
            *socket_, received_,
            [this](std::error_code error, std::span<std::byte> datagram, const Route& route) {
                if (UdpClient* client = error ? nullptr : find_client(route)) {
                    client->up->take_datagram(datagram);
                }
            });
    }

    // Null if there is no room for one more.
    UdpClient* find_client(const Route& route) {
        if (const auto found = clients_.find(route); found != clients_.end()) {
            return found->second.get();
        }
        try {
            if (clients_.size() < Proxy::clients_max) {
                return add_client(route);
            }
            turn_away(route, "there are too many clients");
        } catch (const std::system_error& error) {
            turn_away(route, error.code().message());
        }
        return nullptr;
    }

    UdpClient* add_client(const Route& route) {
        const std::shared_ptr<Udp::socket> to_target = open_socket(target_.protocol());
        to_target->connect(target_);
        const MachineId id = relay_.admit();
        const auto client = std::make_shared<UdpClient>(UdpClient{
            to_target,
            std::make_shared<DatagramLane>(relay_, id, MachineId::server, to_target,
                                           Route{target_}),
            std::make_shared<DatagramLane>(relay_, MachineId::server, id, socket_, route)});
        clients_.emplace(route, client);
        relay_.figures.clients = clients_.size();
        spdlog::info("client {} is {}", index_of(id), text_of(route.peer));
        receive_from_target(client);
        return client.get();
    }

    void turn_away(const Route& route, const std::string& reason) {
        ++relay_.figures.up.turned_away;
        if (!std::exchange(has_complained_, true)) {
            spdlog::warn("turned {} away: {}", text_of(route.peer), reason);
        }
    }

    void receive_from_target(const std::shared_ptr<UdpClient>& client) {
        client->to_target->async_receive(
            asio::buffer(client->received),
            [this, client](std::error_code error, std::size_t size) {
                if (!client->to_target->is_open()) {
                    return;
                }
                if (!error) {
                    client->down->take_datagram(std::span(client->received).first(size));
                } else if (!std::exchange(client->has_been_refused, true)) {
                    spdlog::warn("cannot reach {}: {}", text_of(target_), error.message());
                }
                receive_from_target(client);
            });
    }

    void sweep() {
        std::erase_if(clients_, [this](const auto& entry) {
            UdpClient& client = *entry.second;
            if (client.up->is_idle() && client.down->is_idle()) {
                spdlog::info("forgot {}, which has gone silent", text_of(entry.first.peer));
                count_unread_for(client);
                client.to_target->close();
            }
            return !client.to_target->is_open();
        });
        relay_.figures.clients = clients_.size();
        has_complained_ = false;
        sweep_timer_.expires_after(sweep_interval);
        sweep_timer_.async_wait([this](std::error_code /*never*/) { sweep(); });
    }

    Relay& relay_;
    Udp::endpoint target_;
    std::shared_ptr<Udp::socket> socket_;
    std::map<Route, std::shared_ptr<UdpClient>> clients_;
    Bytes received_ = Bytes(any_datagram_bytes_max);
    asio::steady_timer sweep_timer_{relay_.context};
    bool has_complained_ = false; // Since the last sweep.
    std::uint32_t drops_counted_ = 0;
    bool has_warned_of_drops_ = false;
};

} // namespace

std::unique_ptr<Entrance> open_udp_entrance(Relay& relay) {
    return std::make_unique<UdpEntrance>(relay);
}

} // namespace laglab::net
