#include "core/base/random.hpp"

#include <laglab/net/link.hpp>

#include <algorithm>

namespace laglab::net {
namespace {

using namespace std::chrono_literals;

// A retransmission waits a round trip plus this, and twice as long after each further loss.
constexpr Duration tcp_timeout_margin = 200ms;
// The model gives up stalling after this many, so that even 100% loss delays by a finite time.
constexpr std::uint32_t tcp_retransmissions_max = 3;

} // namespace

Fate SeededFates::fate_of(const PacketName& packet, const DirectionSettings& settings) {
    Random random({seed_, index_of(packet.from), index_of(packet.to), packet.frame,
                   packet.index_in_frame, packet.attempt});
    const bool lost = random.fraction() < settings.loss;
    const Duration jitter{random.between(-settings.jitter.count(), settings.jitter.count())};
    return {lost, std::max(settings.delay + jitter, Duration{0})};
}

std::optional<Time> Link::arrival_of(PacketName packet, Time now) {
    Fate fate = fates_->fate_of(packet, settings_);
    // Never in the same instant, so that the order of machines within one does not matter.
    const auto flight = [&fate] { return std::max(fate.delay, Duration{1}); };
    if (protocol_ == Protocol::udp) {
        return fate.lost ? std::nullopt : std::optional(now + flight());
    }

    Time sent = now;
    Duration timeout = (2 * settings_.delay) + tcp_timeout_margin;
    while (fate.lost && packet.attempt < tcp_retransmissions_max) {
        sent += timeout;
        timeout *= 2;
        ++packet.attempt;
        fate = fates_->fate_of(packet, settings_);
    }
    last_arrival_ = std::max(last_arrival_, sent + flight());
    return last_arrival_;
}

void Link::heal() {
    settings_ = {.delay = settings_.delay};
}

} // namespace laglab::net
