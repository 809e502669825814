#include "net/proxy/relay.hpp"

#include <algorithm>
#include <utility>

namespace laglab::net {

void ProxyFlow::add(const ProxyFlow& other) {
    packets += other.packets;
    bytes += other.bytes;
    lost += other.lost;
    duplicated += other.duplicated;
    passed_on += other.passed_on;
    unread += other.unread;
    turned_away += other.turned_away;
    unsent += other.unsent;
    configured_loss_sum += other.configured_loss_sum;
    configured_delay_sum += other.configured_delay_sum;
    delay_sum += other.delay_sum;
    delay_max = std::max(delay_max, other.delay_max);
    lateness_max = std::max(lateness_max, other.lateness_max);
}

struct Proxy::Parts {
    Parts(const ProxyOptions& options, FateSource& fates) : relay(options, fates) {}

    Relay relay;
    std::unique_ptr<Entrance> entrance;
};

Proxy::Proxy(const ProxyOptions& options, FateSource& fates)
    : parts_(std::make_unique<Parts>(options, fates)) {
    const bool is_udp = options.link.protocol == Protocol::udp;
    try {
        parts_->entrance =
            is_udp ? open_udp_entrance(parts_->relay) : open_tcp_entrance(parts_->relay);
    } catch (const std::system_error& error) {
        const auto text = [](const Address& address) {
            return address.host + ":" + std::to_string(address.port);
        };
        throw SocketError("cannot relay from " + text(options.listen) + " to " +
                          text(options.target) + (is_udp ? " over UDP: " : " over TCP: ") +
                          error.code().message());
    }
}

Proxy::~Proxy() = default;

void Proxy::run_until(std::chrono::steady_clock::time_point deadline) {
    parts_->relay.context.run_until(deadline);
}

ProxyFigures Proxy::take_figures() {
    parts_->entrance->count_unread();
    ProxyFigures& figures = parts_->relay.figures;
    return {std::exchange(figures.up, {}), std::exchange(figures.down, {}), figures.clients};
}

Address Proxy::local_address() const {
    return parts_->entrance->local_address();
}

} // namespace laglab::net
