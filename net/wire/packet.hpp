// The packets of an open connection.
//
//     u8      PacketType::data
//     u32     token
//     u16     sequence, from 1
//     u16     the newest sequence received, or 0
//     varint  bit i is set if the packet i + 1 before that one is missing
//     varint  milliseconds for which that packet has been held
//
// Chunks fill the rest:
//
//     varint  length x 4 + ChunkKind
//     u16     the piece's number, if it is reliable
//     varint  type, object and index, if it is state
//     bytes
#pragma once

#include "net/wire/bytes.hpp"

#include <laglab/net/handshake.hpp>

namespace laglab::net {

// The first byte of every packet. These numbers hold for every protocol version.
enum class PacketType : std::uint8_t { hello = 1, welcome = 2, denial = 3, data = 4 };

// Sequences and piece numbers count without end, and only their low 16 bits are sent.
using Sequence = std::int64_t;

// The full number that has these low bits and is closest to `near`.
inline Sequence unwrap(std::uint16_t low_bits, Sequence near) {
    return near + static_cast<std::int16_t>(low_bits - static_cast<std::uint16_t>(near));
}

struct PacketHeader {
    static constexpr Sequence missing_bits = 32;

    Token token{};
    std::uint16_t sequence = 0;
    std::uint16_t ack = 0;
    std::uint32_t missing = 0;
    std::uint16_t ack_delay_ms = 0;
};

// Names one value of replicated state. Values are sent in the order of their keys.
struct StateKey {
    std::uint16_t type = 0;
    std::uint16_t object = 0;
    std::uint16_t index = 0;

    friend auto operator<=>(StateKey, StateKey) = default;
};

enum class ChunkKind : std::uint8_t {
    reliable_end,  // A whole message, or its last fragment.
    reliable_part, // A fragment that more will follow.
    state,
    unreliable,
};

struct Chunk {
    ChunkKind kind{};
    ByteView bytes{};
    std::uint16_t piece = 0;
    StateKey key{};
};

// The most that one chunk can carry, whatever its own header and the packet's take.
inline constexpr std::size_t chunk_bytes_max = packet_bytes_max - 32;

class PacketWriter {
public:
    // Replaces the contents of `out`.
    PacketWriter(Bytes& out, const PacketHeader& header);

    // False if there is no room for it.
    bool add(const Chunk& chunk);

private:
    Bytes& out_;
};

// Replaces the contents of `chunks`, which point into `packet`. Throws DecodeError.
PacketHeader read_packet(ByteView packet, std::vector<Chunk>& chunks);

} // namespace laglab::net
