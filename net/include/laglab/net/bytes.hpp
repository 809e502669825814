#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace laglab::net {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

// The most that a socket sends in one piece, as in Unreal.
inline constexpr std::size_t datagram_bytes_max = 1024;
// The most that a node puts in a packet. The rest is left for its driver.
inline constexpr std::size_t packet_bytes_max = datagram_bytes_max - 16;

inline void flip_bit(std::span<std::byte> bytes, std::size_t bit) {
    bytes[bit / 8] ^= std::byte{1} << (bit % 8);
}

} // namespace laglab::net
