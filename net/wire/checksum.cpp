#include "net/wire/checksum.hpp"

#include "net/wire/bytes.hpp"

#include <array>

#if defined(__x86_64__) && defined(__GNUC__)
#include <nmmintrin.h>
#define LAGLAB_MAY_HAVE_SSE42
#endif

namespace laglab::net {
namespace {

// Table n has the remainder of each byte with n zero bytes after it.
constexpr auto remainder_tables = [] {
    std::array<std::array<std::uint32_t, 256>, 4> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t remainder = byte;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit) {
                remainder = (remainder >> 1U) ^ ((remainder & 1U) * 0x82f63b78U);
            }
            table[byte] = remainder;
        }
    }
    return tables;
}();

#ifdef LAGLAB_MAY_HAVE_SSE42
[[gnu::target("sse4.2")]] std::uint32_t sse42_checksum_of(ByteView bytes, std::uint32_t before) {
    std::uint32_t sum = ~before;
    ByteReader reader(bytes);
    while (reader.rest().size() >= sizeof(std::uint64_t)) {
        sum = static_cast<std::uint32_t>(_mm_crc32_u64(sum, reader.fixed<std::uint64_t>()));
    }
    if (reader.rest().size() >= sizeof(std::uint32_t)) {
        sum = _mm_crc32_u32(sum, reader.fixed<std::uint32_t>());
    }
    for (const std::byte byte : reader.rest()) {
        sum = _mm_crc32_u8(sum, std::to_integer<std::uint8_t>(byte));
    }
    return ~sum;
}
#endif

} // namespace

std::uint32_t checksum_of(ByteView bytes, std::uint32_t before) {
#ifdef LAGLAB_MAY_HAVE_SSE42
    if (__builtin_cpu_supports("sse4.2")) {
        return sse42_checksum_of(bytes, before);
    }
#endif
    return portable_checksum_of(bytes, before);
}

std::uint32_t portable_checksum_of(ByteView bytes, std::uint32_t before) {
    const auto& tables = remainder_tables;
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
