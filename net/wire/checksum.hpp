#pragma once

#include <laglab/net/bytes.hpp>

#include <array>
#include <cstdint>

namespace laglab::net {

// CRC-32C, continued from `seed`. It catches any three flipped bits in a packet, and two seeds
// never give the same bytes the same checksum.
inline std::uint32_t checksum_of(ByteView bytes, std::uint32_t seed = 0) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
            std::uint32_t remainder = byte;
            for (int bit = 0; bit < 8; ++bit) {
                remainder = (remainder >> 1U) ^ ((remainder & 1U) * 0x82f63b78U);
            }
            remainders[byte] = remainder;
        }
        return remainders;
    }();
    std::uint32_t sum = ~seed;
    for (const std::byte byte : bytes) {
        sum = (sum >> 8U) ^ table[(sum ^ std::to_integer<std::uint32_t>(byte)) & 0xffU];
    }
    return ~sum;
}

} // namespace laglab::net
