// Two ends of a connection, joined in memory, so that losing a packet takes one line.
#pragma once

#include "core/base/random.hpp"
#include "net/connection/connection.hpp"

#include <gtest/gtest.h>

namespace laglab::test {

using namespace std::chrono_literals;

inline net::Bytes numbered(std::uint64_t number, std::size_t size = 0) {
    net::Bytes bytes = net::copy_of(net::ByteWriter().varint(number).written());
    for (Random random({number}); bytes.size() < size;) {
        bytes.push_back(static_cast<std::byte>(random.next()));
    }
    return bytes;
}

inline net::SharedValue numbered_value(std::uint64_t number) {
    return std::make_shared<net::StateValue>(net::StateValue{{}, numbered(number)});
}

// One end of a connection, and all that it has received.
struct End final : net::Connection::Receiver {
    net::Connection connection{{net::Token{7}}};
    std::multimap<Time, net::Bytes> inbox;
    std::vector<net::Bytes> messages;
    std::vector<std::uint64_t> values;
    std::vector<std::pair<Time, std::size_t>> sent; // When, and how many bytes.

    void on_message(net::ByteView message) override {
        messages.emplace_back(message.begin(), message.end());
    }
    void on_state(std::span<const net::Chunk> chunks) override {
        for (const net::Chunk& chunk : chunks) {
            values.push_back(net::ByteReader(chunk.bytes).varint());
        }
    }
};

// Two ends that run a frame every 10 ms.
class WirePair {
public:
    End near;
    End far;
    Time now{};
    // The delay of each copy of a packet that is delivered, so none is a loss.
    std::function<std::vector<Duration>()> outward = [] { return std::vector<Duration>{50ms}; };
    std::function<std::vector<Duration>()> homeward = outward;

    static std::vector<Duration> lose() { return {}; }

    void run_for(Duration duration) {
        for (const Time end = now + duration; now < end; now += 10ms) {
            run_frame(near, far, outward);
            run_frame(far, near, homeward);
        }
    }

    // Runs one frame, in which the outward packets meet that fate.
    void send_with(const std::vector<Duration>& delays) {
        const auto usual = std::exchange(outward, [=] { return delays; });
        run_for(10ms);
        outward = usual;
    }

private:
    void run_frame(End& end, End& other, const std::function<std::vector<Duration>()>& fate) const {
        while (!end.inbox.empty() && end.inbox.begin()->first <= now) {
            EXPECT_TRUE(end.connection.handle_packet(now, end.inbox.begin()->second, end));
            end.inbox.erase(end.inbox.begin());
        }
        for (net::ByteView packet; !(packet = end.connection.poll_packet(now)).empty();) {
            end.sent.emplace_back(now, packet.size());
            for (const Duration delay : fate()) {
                other.inbox.emplace(now + delay, net::Bytes(packet.begin(), packet.end()));
            }
        }
    }
};

} // namespace laglab::test
