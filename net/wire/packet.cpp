#include "net/wire/packet.hpp"

namespace laglab::net {
namespace {

constexpr std::uint64_t chunk_kinds = 4;

bool is_reliable(ChunkKind kind) {
    return kind == ChunkKind::reliable_end || kind == ChunkKind::reliable_part;
}

} // namespace

PacketWriter::PacketWriter(Bytes& out, const PacketHeader& header) : out_(out) {
    out_.clear();
    ByteWriter writer(out_);
    writer.fixed(index_of(PacketType::data));
    writer.fixed(index_of(header.token));
    writer.fixed(header.sequence);
    writer.fixed(header.ack);
    writer.varint(header.missing);
    writer.varint(header.ack_delay_ms);
}

bool PacketWriter::add(const Chunk& chunk) {
    const std::size_t size_before = out_.size();
    ByteWriter writer(out_);
    writer.varint((chunk.bytes.size() * chunk_kinds) + index_of(chunk.kind));
    if (is_reliable(chunk.kind)) {
        writer.fixed(chunk.piece);
    } else if (chunk.kind == ChunkKind::state) {
        writer.varint(chunk.key.type);
        writer.varint(chunk.key.object);
        writer.varint(chunk.key.index);
    }
    if (out_.size() + chunk.bytes.size() > packet_bytes_max) {
        out_.resize(size_before);
        return false;
    }
    writer.bytes(chunk.bytes);
    return true;
}

PacketHeader read_packet(ByteView packet, std::vector<Chunk>& chunks) {
    ByteReader reader(packet);
    if (packet.size() > packet_bytes_max ||
        reader.fixed<std::uint8_t>() != index_of(PacketType::data)) {
        throw DecodeError("it is not a data packet");
    }
    const PacketHeader header{Token{reader.fixed<std::uint32_t>()}, reader.fixed<std::uint16_t>(),
                              reader.fixed<std::uint16_t>(), reader.varint<std::uint32_t>(),
                              reader.varint<std::uint16_t>()};
    chunks.clear();
    while (!reader.rest().empty()) {
        const std::uint64_t lead = reader.varint();
        Chunk& chunk = chunks.emplace_back(Chunk{static_cast<ChunkKind>(lead % chunk_kinds)});
        if (is_reliable(chunk.kind)) {
            chunk.piece = reader.fixed<std::uint16_t>();
        } else if (chunk.kind == ChunkKind::state) {
            chunk.key = {reader.varint<std::uint16_t>(), reader.varint<std::uint16_t>(),
                         reader.varint<std::uint16_t>()};
        }
        chunk.bytes = reader.bytes(lead / chunk_kinds);
    }
    return header;
}

} // namespace laglab::net
