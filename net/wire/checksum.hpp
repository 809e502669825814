#pragma once

#include <laglab/net/bytes.hpp>

#include <cstdint>

namespace laglab::net {

// CRC-32C, continued from the checksum of the bytes before. It uses the processor's own
// instruction where there is one.
std::uint32_t checksum_of(ByteView bytes, std::uint32_t before = 0);
// The same, as any other processor works it out.
std::uint32_t portable_checksum_of(ByteView bytes, std::uint32_t before = 0);

} // namespace laglab::net
