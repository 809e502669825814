#include "net/wire/siphash.hpp"

#include <laglab/net/handshake.hpp>

#include <algorithm>

namespace laglab::net {
namespace {

std::string differing_parts(const Fingerprint& ours, const Fingerprint& theirs) {
    std::string names;
    for (const FingerprintPart& part : ours) {
        if (std::ranges::find(theirs, part) == theirs.end()) {
            names += (names.empty() ? ": " : ", ") + part.name;
        }
    }
    return names;
}

std::uint64_t keyed_hash(const Secret& secret, const std::string& text) {
    return siphash(secret, std::as_bytes(std::span(text)));
}

} // namespace

Lobby::Lobby(Fingerprint definitions, const std::vector<std::string>& players, const Secret& secret)
    : definitions_(std::move(definitions)), secret_(secret) {
    for (const std::string& player : players) {
        seats_.push_back({player});
    }
}

Answer Lobby::admit(const Hello& hello, const Caller& caller, Time now) {
    if (hello.version != protocol_version) {
        return Denial{"the protocol versions differ: the server speaks " +
                      std::to_string(protocol_version) + " and the client " +
                      std::to_string(hello.version)};
    }
    if (hello.definitions != definitions_) {
        return Denial{"the client's definitions differ from the server's" +
                      differing_parts(definitions_, hello.definitions)};
    }
    const std::uint64_t cookie =
        keyed_hash(secret_, "cookie " + caller.address + " " + std::to_string(hello.nonce));
    if (!caller.is_proven && hello.cookie != cookie) {
        return Challenge{cookie};
    }
    return seat(hello, caller.address, now);
}

Answer Lobby::seat(const Hello& hello, const std::string& address, Time now) {
    const auto is_available = [&](const Seat& seat) {
        return !seat.holder || now - seat.holder->last_heard >= seat_kept_for;
    };
    for (Seat& seat : seats_) {
        if (!seat.holder || seat.holder->address != address) {
            continue;
        }
        if (seat.holder->nonce == hello.nonce) {
            seat.holder->last_heard = now;
            return welcome(seat, seat.holder->token);
        }
        if (!is_available(seat)) {
            return Denial{"this address already plays '" + seat.player + "'", false};
        }
        seat.holder.reset();
    }

    auto chosen = std::ranges::find(seats_, hello.player, &Seat::player);
    if (hello.player.empty()) {
        chosen = std::ranges::find_if(seats_, [](const Seat& seat) { return !seat.holder; });
        chosen = chosen != seats_.end() ? chosen : std::ranges::find_if(seats_, is_available);
        if (chosen == seats_.end()) {
            return Denial{"every player is taken", false};
        }
    } else if (chosen == seats_.end()) {
        return Denial{"the server has no player of that name"};
    } else if (!is_available(*chosen)) {
        return Denial{"the player '" + hello.player + "' is taken", false};
    }
    const auto token =
        static_cast<Token>(keyed_hash(secret_, "token " + std::to_string(++tokens_given_)));
    chosen->holder = Holder{address, hello.nonce, token, now};
    return welcome(*chosen, token);
}

Welcome Lobby::welcome(const Seat& seat, Token token) const {
    return {static_cast<MachineId>(&seat - seats_.data() + 1), token};
}

void Lobby::hear_from(MachineId machine, Time now) {
    if (std::optional<Holder>& holder = seats_.at(index_of(machine) - 1U).holder) {
        holder->last_heard = now;
    }
}

void Lobby::vacate(MachineId machine) {
    seats_.at(index_of(machine) - 1U).holder.reset();
}

std::size_t Lobby::seats_taken() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(seats_, [](const Seat& seat) { return seat.holder.has_value(); }));
}

} // namespace laglab::net
