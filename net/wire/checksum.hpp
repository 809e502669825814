#pragma once

#include <laglab/net/bytes.hpp>

#include <array>
#include <cstdint>

namespace laglab::net {

// CRC-32C, continued from the checksum of the bytes before.
inline std::uint32_t checksum_of(ByteView bytes, std::uint32_t before = 0) {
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
    std::uint32_t sum = ~before;
    for (const std::byte byte : bytes) {
        sum = (sum >> 8U) ^ table[(sum ^ std::to_integer<std::uint32_t>(byte)) & 0xffU];
    }
    return ~sum;
}

} // namespace laglab::net
