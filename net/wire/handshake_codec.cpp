// Each packet is a HandshakeType, what is listed here, and a checksum with no token. Later versions
// of the protocol must keep that checksum and the first two types, so that they can say how they
// differ:
//
//     hello      "laglab", varint version, then what that version likes, then padding
//     denial     bool is_final, and the reason as a string
//     welcome    the members of Welcome
//     challenge  varint cookie
#include "core/base/overloaded.hpp"
#include "net/wire/archive.hpp"
#include "net/wire/packet.hpp"

namespace laglab::net {
namespace {

// All are below 64, which makes them of PacketType::handshake.
enum class HandshakeType : std::uint8_t { hello = 1, welcome = 2, denial = 3, challenge = 4 };

constexpr std::string_view magic = "laglab";
constexpr std::size_t hello_bytes_min = 512;
// The type, `is_final`, the reason's length and the checksum.
constexpr std::size_t denial_overhead_bytes = 4 + checksum_bytes;

} // namespace

static void serialize(auto& archive, FingerprintPart& part) {
    archive(part.name, part.hash);
}

static void serialize(auto& archive, Welcome& welcome) {
    archive(welcome.machine, welcome.token, welcome.starts_in, welcome.is_late);
}

Bytes encode(const Hello& hello) {
    OutputArchive archive;
    archive(HandshakeType::hello, std::string(magic), hello.version);
    archive(hello.definitions, hello.player, hello.nonce, hello.cookie);
    Bytes packet = copy_of(archive.writer.written());
    packet.resize(std::max(packet.size(), hello_bytes_min));
    return sealed(packet, {});
}

Bytes encode(const Answer& answer, std::size_t bytes_max) {
    OutputArchive archive;
    std::visit(
        Overloaded{
            [&](const Welcome& welcome) { archive(HandshakeType::welcome, welcome); },
            [&](const Challenge& challenge) {
                archive(HandshakeType::challenge, challenge.cookie);
            },
            [&](const Denial& denial) {
                const std::size_t room = bytes_max - std::min(bytes_max, denial_overhead_bytes);
                archive(HandshakeType::denial, denial.is_final, denial.reason.substr(0, room));
            },
        },
        answer);
    const Bytes packet = sealed(archive.writer.written(), {});
    return packet.size() <= bytes_max ? packet : Bytes();
}

std::optional<Hello> decode_hello(ByteView packet) {
    const std::optional<ByteView> content = unseal(packet, {});
    if (!content || content->front() != std::byte{index_of(HandshakeType::hello)}) {
        return std::nullopt;
    }
    try {
        InputArchive archive(content->subspan(1));
        std::string signature;
        Hello hello;
        archive(signature, hello.version);
        if (hello.version == protocol_version) {
            archive(hello.definitions, hello.player, hello.nonce, hello.cookie);
        }
        return signature == magic ? std::optional(hello) : std::nullopt;
    } catch (const DecodeError&) {
        return std::nullopt;
    }
}

std::optional<Answer> decode_answer(ByteView packet) {
    try {
        InputArchive archive(unseal(packet, {}).value_or(ByteView()));
        HandshakeType type{};
        archive(type);
        if (type == HandshakeType::denial) {
            Denial denial;
            archive(denial.is_final, denial.reason);
            return denial;
        }
        if (type == HandshakeType::welcome) {
            Welcome welcome;
            archive(welcome);
            return welcome;
        }
        if (type == HandshakeType::challenge) {
            Challenge challenge;
            archive(challenge.cookie);
            return challenge;
        }
        return std::nullopt;
    } catch (const DecodeError&) {
        return std::nullopt;
    }
}

} // namespace laglab::net
