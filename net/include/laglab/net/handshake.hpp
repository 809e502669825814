// How a client gets a seat, before frame 0. The client repeats its hello until it is answered.
#pragma once

#include <laglab/core/types.hpp>
#include <laglab/net/bytes.hpp>

#include <string>
#include <variant>

namespace laglab::net {

inline constexpr std::uint32_t protocol_version = 1;

// Marks the packets of one connection. It guards against strays, not against eavesdroppers.
enum class Token : std::uint32_t {};

// A hash for each part of the definitions, so that a refusal can name the part that differs.
struct FingerprintPart {
    std::string name;
    std::uint64_t hash = 0;

    friend bool operator==(const FingerprintPart&, const FingerprintPart&) = default;
};
using Fingerprint = std::vector<FingerprintPart>;

struct Hello {
    std::uint32_t version = protocol_version;
    Fingerprint definitions{};
    std::string player{};    // Empty asks for any free seat.
    std::uint64_t nonce = 0; // Tells a repeated hello from another client's.
};

struct Welcome {
    MachineId machine{};
    Token token{};
    // How long until frame 0. Unknown while seats are free, and negative once it has passed.
    std::optional<Duration> starts_in{};
};

struct Denial {
    std::string reason;
};

using Answer = std::variant<Welcome, Denial>;

Bytes encode(const Hello& hello);
Bytes encode(const Answer& answer);
// Nothing if the packet is something else. Of another version's hello, only `version` is read.
std::optional<Hello> decode_hello(ByteView packet);
std::optional<Answer> decode_answer(ByteView packet);

// The server's side of the handshake.
class Lobby {
public:
    struct Seat {
        std::string player;
        MachineId machine{};
        Token token{};
    };

    Lobby(Fingerprint definitions, std::vector<Seat> seats);

    // A welcome leaves `starts_in` for the caller to fill.
    Answer admit(const Hello& hello);
    [[nodiscard]] bool is_full() const;

private:
    Fingerprint definitions_;
    std::vector<Seat> seats_;
    std::vector<std::optional<std::uint64_t>> holders_; // The nonce in each seat.
};

} // namespace laglab::net
