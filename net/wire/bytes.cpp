#include "net/wire/bytes.hpp"

namespace laglab::net {

ByteWriter& ByteWriter::long_varint(std::uint64_t value) {
    constexpr std::size_t varint_bytes_max = 10;
    std::byte* const start = room_for(varint_bytes_max);
    std::size_t count = 0;
    for (; value >= 0x80; value >>= 7U) {
        start[count++] = static_cast<std::byte>(value | 0x80U);
    }
    start[count] = static_cast<std::byte>(value);
    size_ += count + 1;
    return *this;
}

void ByteWriter::grow(std::size_t count) {
    constexpr std::size_t memory_min = 128;
    memory_.resize(std::max(2 * (size_ + count), memory_min));
}

void ByteReader::refuse(const char* complaint) {
    throw DecodeError(complaint);
}

std::uint64_t ByteReader::rest_of_varint(std::uint64_t value) {
    for (unsigned shift = 7; shift < 64; shift += 7) {
        const std::uint64_t byte = fixed<std::uint8_t>();
        value |= (byte & 0x7fU) << shift;
        if (byte < 0x80 && (shift < 63 || byte < 2)) {
            return value;
        }
    }
    refuse("a number is too large");
}

} // namespace laglab::net
