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

} // namespace

Lobby::Lobby(Fingerprint definitions, std::vector<Seat> seats)
    : definitions_(std::move(definitions)), seats_(std::move(seats)), holders_(seats_.size()) {}

Answer Lobby::admit(const Hello& hello) {
    if (hello.version != protocol_version) {
        return Denial{"the protocol versions differ: the server speaks " +
                      std::to_string(protocol_version) + " and the client " +
                      std::to_string(hello.version)};
    }
    if (hello.definitions != definitions_) {
        return Denial{"the client's definitions differ from the server's" +
                      differing_parts(definitions_, hello.definitions)};
    }

    auto holder = std::ranges::find(holders_, hello.nonce);
    if (holder == holders_.end() && hello.player.empty()) {
        holder = std::ranges::find_if(holders_, [](const auto& nonce) { return !nonce; });
        if (holder == holders_.end()) {
            return Denial{"every player is taken"};
        }
    } else if (holder == holders_.end()) {
        holder = holders_.begin() +
                 (std::ranges::find(seats_, hello.player, &Seat::player) - seats_.begin());
        if (holder == holders_.end()) {
            return Denial{"the server has no player of that name"};
        }
        if (holder->has_value()) {
            return Denial{"the player '" + hello.player + "' is taken"};
        }
    }
    *holder = hello.nonce;
    const Seat& seat = seats_[static_cast<std::size_t>(holder - holders_.begin())];
    return Welcome{seat.machine, seat.token};
}

bool Lobby::is_full() const {
    return std::ranges::all_of(holders_, [](const auto& nonce) { return nonce.has_value(); });
}

} // namespace laglab::net
