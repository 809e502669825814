#pragma once

#include "net/wire/packet.hpp"

#include <algorithm>
#include <bitset>

namespace laglab::net {

// Which of the peer's packets have arrived: to drop repeats, and to tell the peer.
class ReceivedPackets {
public:
    // The packet's full sequence, or nothing if it is a repeat or too old to tell.
    std::optional<Sequence> record(std::uint16_t low_bits, Time now) {
        const Sequence sequence = unwrap(low_bits, newest_);
        if (sequence > newest_) {
            seen_ <<= static_cast<std::size_t>(sequence - newest_);
            newest_ = sequence;
            newest_arrived_ = now;
        }
        const auto age = static_cast<std::size_t>(newest_ - sequence);
        if (age >= seen_.size() || seen_[age]) {
            return std::nullopt;
        }
        seen_.set(age);
        return sequence;
    }

    void acknowledge_in(PacketHeader& header, Time now) const {
        header.ack = static_cast<std::uint16_t>(newest_);
        header.missing = ~static_cast<std::uint32_t>(((seen_ >> 1U) & Seen(UINT32_MAX)).to_ulong());
        header.ack_delay_ms = static_cast<std::uint16_t>(
            std::min<std::int64_t>((now - newest_arrived_).count() / 1000, UINT16_MAX));
    }

private:
    using Seen = std::bitset<256>;

    Sequence newest_ = 0;
    Time newest_arrived_{};
    Seen seen_ = Seen().set(); // By age. Nothing before the first packet counts as missing.
};

} // namespace laglab::net
