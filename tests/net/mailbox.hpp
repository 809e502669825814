#pragma once

#include <laglab/net/socket.hpp>

#include <functional>

namespace laglab::test {

// All that a socket has been given.
struct Mailbox final : net::Socket::Receiver {
    std::vector<std::pair<net::PeerId, net::Bytes>> packets;
    std::vector<std::string> closings;

    void on_packet(net::PeerId from, net::ByteView packet) override {
        packets.emplace_back(from, net::Bytes(packet.begin(), packet.end()));
    }
    void on_closed(net::PeerId /*peer*/, const std::string& reason) override {
        closings.push_back(reason);
    }
};

inline std::chrono::steady_clock::time_point in_a_moment() {
    return std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
}

// Repeats the step for far longer than even a busy machine needs. False if it never returned true.
inline bool repeat_until(const std::function<bool()>& step) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (std::chrono::steady_clock::now() < limit) {
        if (step()) {
            return true;
        }
    }
    return false;
}

template <class Items>
bool receive_one(net::Socket& socket, const Items& items) {
    return repeat_until([&] {
        socket.receive_until(in_a_moment());
        return !items.empty();
    });
}

} // namespace laglab::test
