#pragma once

#include <laglab/net/bytes.hpp>

#include <array>
#include <cstdint>

namespace laglab::net {

// CRC-32C, continued from the checksum of the bytes before. It takes four bytes at a step.
inline std::uint32_t checksum_of(ByteView bytes, std::uint32_t before = 0) {
    // Table n has the remainder of each byte with n zero bytes after it.
    static constexpr auto tables = [] {
        std::array<std::array<std::uint32_t, 256>, 4> remainders{};
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t remainder = byte;
            for (auto& table : remainders) {
                for (int bit = 0; bit < 8; ++bit) {
                    remainder = (remainder >> 1U) ^ ((remainder & 1U) * 0x82f63b78U);
                }
                table[byte] = remainder;
            }
        }
        return remainders;
    }();
    std::uint32_t sum = ~before;
    const auto low_byte_with = [&](std::size_t at) {
        return ((sum >> (8 * at)) ^ std::to_integer<std::uint32_t>(bytes[at])) & 0xffU;
    };
    for (; bytes.size() >= 4; bytes = bytes.subspan(4)) {
        sum = tables[3][low_byte_with(0)] ^ tables[2][low_byte_with(1)] ^
              tables[1][low_byte_with(2)] ^ tables[0][low_byte_with(3)];
    }
    for (; !bytes.empty(); bytes = bytes.subspan(1)) {
        sum = (sum >> 8U) ^ tables[0][low_byte_with(0)];
    }
    return ~sum;
}

} // namespace laglab::net
