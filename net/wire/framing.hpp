// Packets in a stream of bytes: each is a Length, then that many bytes.
#pragma once

#include "net/wire/bytes.hpp"

#include <array>
#include <optional>

namespace laglab::net {

template <class Length = std::uint16_t>
void append_frame(Bytes& stream, ByteView packet) {
    const std::array length{static_cast<Length>(packet.size())};
    append(stream, std::as_bytes(std::span(length)));
    append(stream, packet);
}

// Puts packets together again, however the stream was cut up.
template <class Length = std::uint16_t>
class FrameReader {
public:
    explicit FrameReader(std::size_t frame_bytes_max) : frame_bytes_max_(frame_bytes_max) {}

    void feed(ByteView bytes) {
        buffer_.erase(buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(consumed_));
        consumed_ = 0;
        append(buffer_, bytes);
    }

    // The next whole packet, valid until `feed`. Throws DecodeError if it claims to be too long.
    std::optional<ByteView> next() {
        ByteReader reader(ByteView(buffer_).subspan(consumed_));
        if (reader.rest().size() < sizeof(Length)) {
            return std::nullopt;
        }
        const std::size_t length = reader.fixed<Length>();
        if (length > frame_bytes_max_) {
            throw DecodeError("a packet is longer than the limit");
        }
        if (reader.rest().size() < length) {
            return std::nullopt;
        }
        consumed_ += sizeof(Length) + length;
        return reader.bytes(length);
    }

private:
    std::size_t frame_bytes_max_;
    Bytes buffer_;
    std::size_t consumed_ = 0;
};

} // namespace laglab::net
