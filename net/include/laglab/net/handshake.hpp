// How a client gets a seat. It repeats its hello until it is welcomed or denied, adding the cookie
// once it has been challenged.
#pragma once

#include <laglab/core/types.hpp>
#include <laglab/net/bytes.hpp>

#include <array>
#include <string>
#include <variant>

namespace laglab::net {

inline constexpr std::uint32_t protocol_version = 3;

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
    std::uint64_t cookie = 0;
};

// Only whoever really is at the hello's address can learn this, and send it back.
struct Challenge {
    std::uint64_t cookie = 0;
};

struct Welcome {
    MachineId machine{};
    Token token{};
    // How long until frame 0. Unknown while seats are free, and negative once it has passed.
    std::optional<Duration> starts_in{};
    bool is_late = false; // The match did not wait for it, so it must open its own connection.
};

struct Denial {
    std::string reason;
    bool is_final = true; // A seat that is taken may yet come free.
};

using Answer = std::variant<Welcome, Denial, Challenge>;

// Padded, to leave room for any answer.
Bytes encode(const Hello& hello);
// Give it the size of the hello, so that a forged sender's address amplifies nothing.
// A denial is cut to fit. Empty if there is no room at all.
Bytes encode(const Answer& answer, std::size_t bytes_max);
// Nothing if the packet is something else. Of another version's hello, only `version` is read.
std::optional<Hello> decode_hello(ByteView packet);
std::optional<Answer> decode_answer(ByteView packet);

// The key of the server's cookies and tokens. Draw it at random.
using Secret = std::array<std::uint64_t, 2>;

// The server's side of the handshake. It keeps nothing for an address that has not been proven.
// Its times are of any one clock.
class Lobby {
public:
    // A seat whose holder has been silent for this long goes to whoever asks for it.
    static constexpr Duration seat_kept_for{2'000'000};

    struct Caller {
        std::string address;
        bool is_proven = false; // TCP has done that already.
    };

    // The first player is machine 1.
    Lobby(Fingerprint definitions, const std::vector<std::string>& players, const Secret& secret);

    // Each holder of a seat gets another token. A welcome leaves the times for the caller.
    Answer admit(const Hello& hello, const Caller& caller, Time now);
    void hear_from(MachineId machine, Time now);
    void vacate(MachineId machine);
    [[nodiscard]] std::size_t seats_taken() const;

private:
    struct Holder {
        std::string address;
        std::uint64_t nonce;
        Token token;
        Time last_heard;
    };
    struct Seat {
        std::string player;
        std::optional<Holder> holder{};
    };

    Answer seat(const Hello& hello, const std::string& address, Time now);
    [[nodiscard]] Welcome welcome(const Seat& seat, Token token) const;

    Fingerprint definitions_;
    std::vector<Seat> seats_;
    Secret secret_;
    std::uint64_t tokens_given_ = 0;
};

} // namespace laglab::net
