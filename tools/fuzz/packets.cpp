// Every decoder, on untrusted bytes. The input is a series of a pause, a length and a packet.
// Each packet is given its right checksum, which chance would never find.
#include "net/connection/connection.hpp"
#include "net/wire/codec.hpp"
#include "tools/fuzz/target.hpp"

namespace laglab::fuzzing {
namespace {

// What decodes must encode again, to something that no longer changes.
class Decoder final : public net::Connection::Receiver {
public:
    void on_message(net::ByteView message) override {
        const net::Bytes first = encoded_again(message);
        try {
            require(encoded_again(first) == first, "a message survives the round trip");
        } catch (const net::DecodeError&) {
            require(false, "a message can be decoded once it has been encoded");
        }
    }

    void on_state(std::span<const net::Chunk> values) override {
        for (const net::Chunk& value : values) {
            codec_.decode_field(value.key, value.bytes, field_);
            codec_.encode(field_);
            require(net::key_of(field_) == value.key, "a field keeps its key");
        }
    }

private:
    net::Bytes encoded_again(net::ByteView message) {
        return net::copy_of(codec_.encode(codec_.decode_message(message)));
    }

    net::Codec codec_{game().definitions};
    Field field_;
};

void try_as_handshake(net::ByteView packet, net::Lobby& lobby, Time now) {
    std::ignore = net::decode_answer(packet);
    if (const std::optional<net::Hello> hello = net::decode_hello(packet)) {
        const net::Lobby::Caller caller{std::to_string(hello->nonce % 3), hello->cookie % 2 == 0};
        const net::Bytes answer = encode(lobby.admit(*hello, caller, now), packet.size());
        require(answer.size() <= packet.size(), "an answer is no larger than its hello");
        require(answer.empty() || net::decode_answer(answer), "an answer can be decoded");
    }
}

} // namespace

void fuzz(net::ByteView input) {
    net::Lobby lobby({}, {"a", "b"}, {1, 2});
    net::Connection connection({});
    Decoder decoder;
    Time now{};
    for (net::ByteReader reader(input); reader.rest().size() >= 2;) {
        now += std::chrono::milliseconds(reader.fixed<std::uint8_t>() * 4);
        const std::size_t length = reader.fixed<std::uint8_t>();
        const net::ByteView content = reader.bytes(std::min(length, reader.rest().size()));
        const net::Bytes packet = net::sealed(content, {});
        try_as_handshake(packet, lobby, now);
        connection.handle_packet(now, packet, decoder);

        // So that its acknowledgements have something to work on.
        connection.send_reliable(content);
        connection.send_state(std::make_shared<net::StateValue>(net::StateValue{
            {.index = static_cast<std::uint16_t>(length % 4)}, net::copy_of(content)}));
        for (net::ByteView sent; !(sent = connection.poll_packet(now)).empty();) {
            require(net::unseal(sent, {}).has_value(), "every packet is sealed, and fits");
        }
    }
}

} // namespace laglab::fuzzing
