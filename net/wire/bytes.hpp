// Reading and writing the pieces that everything on the wire is made of.
// A varint holds 7 bits in each byte, lowest first. Fixed-size numbers are little-endian.
#pragma once

#include <laglab/net/bytes.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <stdexcept>

namespace laglab::net {

class DecodeError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Appends to a buffer.
class ByteWriter {
public:
    explicit ByteWriter(Bytes& out) : out_(out) {}

    void varint(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7U) {
            out_.push_back(static_cast<std::byte>(value | 0x80U));
        }
        out_.push_back(static_cast<std::byte>(value));
    }

    template <std::unsigned_integral Number>
    void fixed(Number value) {
        for (std::size_t byte = 0; byte < sizeof(Number); ++byte) {
            out_.push_back(static_cast<std::byte>(std::uint64_t{value} >> (8 * byte)));
        }
    }

    void bytes(ByteView bytes) { out_.insert(out_.end(), bytes.begin(), bytes.end()); }

private:
    Bytes& out_;
};

// Every read is checked against the bytes that remain, and throws DecodeError.
class ByteReader {
public:
    explicit ByteReader(ByteView bytes) : rest_(bytes) {}

    [[nodiscard]] ByteView rest() const { return rest_; }

    ByteView bytes(std::uint64_t count) {
        if (count > rest_.size()) {
            throw DecodeError("it ends too early");
        }
        const ByteView taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    template <std::unsigned_integral Number>
    Number fixed() {
        std::uint64_t value = 0;
        unsigned shift = 0;
        for (const std::byte byte : bytes(sizeof(Number))) {
            value |= std::to_integer<std::uint64_t>(byte) << shift;
            shift += 8;
        }
        return static_cast<Number>(value);
    }

    template <std::unsigned_integral Number = std::uint64_t>
    Number varint() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = fixed<std::uint8_t>();
            const std::uint64_t bits = byte & 0x7fU;
            value |= bits << shift;
            if ((bits << shift) >> shift != bits || value != static_cast<Number>(value)) {
                break;
            }
            if (byte < 0x80) {
                return static_cast<Number>(value);
            }
        }
        throw DecodeError("a number is too large");
    }

private:
    ByteView rest_;
};

} // namespace laglab::net
