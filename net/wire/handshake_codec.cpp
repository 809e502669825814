// Every version of the protocol must keep the first two, so that any two can say how they differ:
//
//     PacketType::hello    "laglab", varint version, then what that version likes
//     PacketType::denial   the reason, as a string
//     PacketType::welcome  the members of Welcome
#include "net/wire/archive.hpp"
#include "net/wire/packet.hpp"

namespace laglab::net {
namespace {

constexpr std::string_view magic = "laglab";

} // namespace

template <class Archive>
static void serialize(Archive& archive, FingerprintPart& part) {
    archive(part.name, part.hash);
}

template <class Archive>
static void serialize(Archive& archive, Welcome& welcome) {
    archive(welcome.machine, welcome.token, welcome.starts_in);
}

Bytes encode(const Hello& hello) {
    Bytes packet;
    OutputArchive archive(packet);
    archive(PacketType::hello, std::string(magic), hello.version);
    archive(hello.definitions, hello.player, hello.nonce);
    return packet;
}

Bytes encode(const Answer& answer) {
    Bytes packet;
    OutputArchive archive(packet);
    if (const auto* denial = std::get_if<Denial>(&answer)) {
        archive(PacketType::denial, denial->reason.substr(0, packet_bytes_max - 8));
    } else {
        archive(PacketType::welcome, std::get<Welcome>(answer));
    }
    return packet;
}

std::optional<Hello> decode_hello(ByteView packet) {
    if (packet.empty() || packet[0] != std::byte{index_of(PacketType::hello)}) {
        return std::nullopt;
    }
    try {
        InputArchive archive(packet.subspan(1));
        std::string signature;
        Hello hello;
        archive(signature, hello.version);
        if (hello.version == protocol_version) {
            archive(hello.definitions, hello.player, hello.nonce);
        }
        return signature == magic ? std::optional(hello) : std::nullopt;
    } catch (const DecodeError&) {
        return std::nullopt;
    }
}

std::optional<Answer> decode_answer(ByteView packet) {
    try {
        InputArchive archive(packet);
        PacketType type{};
        archive(type);
        if (type == PacketType::denial) {
            Denial denial;
            archive(denial.reason);
            return denial;
        }
        if (type == PacketType::welcome) {
            Welcome welcome;
            archive(welcome);
            return welcome;
        }
        return std::nullopt;
    } catch (const DecodeError&) {
        return std::nullopt;
    }
}

} // namespace laglab::net
