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
            advance_to(sequence);
            newest_arrived_ = now;
            return sequence;
        }
        const Sequence age = newest_ - sequence;
        if (age >= remembered || !is_missing_[place_of(sequence)]) {
            return std::nullopt;
        }
        is_missing_[place_of(sequence)] = false;
        if (age <= PacketHeader::missing_bits) {
            latest_missing_ &= ~(1U << static_cast<unsigned>(age - 1));
        }
        return sequence;
    }

    void acknowledge_in(PacketHeader& header, Time now) const {
        header.ack = static_cast<std::uint16_t>(newest_);
        header.missing = latest_missing_;
        header.ack_delay_ms = static_cast<std::uint16_t>(
            std::min<std::int64_t>((now - newest_arrived_).count() / 1000, UINT16_MAX));
    }

private:
    static constexpr Sequence remembered = 256;

    static std::size_t place_of(Sequence sequence) {
        return static_cast<std::size_t>(sequence) % remembered;
    }

    void advance_to(Sequence sequence) {
        latest_missing_ <<= 1U;
        for (Sequence gap = std::max(newest_ + 1, sequence - remembered); gap < sequence; ++gap) {
            is_missing_[place_of(gap)] = true;
            latest_missing_ = (latest_missing_ << 1U) | 1U;
        }
        is_missing_[place_of(sequence)] = false;
        newest_ = sequence;
    }

    Sequence newest_ = 0;
    Time newest_arrived_{};
    std::uint32_t latest_missing_ = 0; // As in a header.
    std::bitset<remembered> is_missing_;
};

} // namespace laglab::net
