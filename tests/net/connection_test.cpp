#include "core/base/random.hpp"
#include "net/connection/connection.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;
using net::Bytes;
using testing::ElementsAre;

Bytes numbered(std::uint64_t number, std::size_t size = 0) {
    Bytes bytes;
    net::ByteWriter(bytes).varint(number);
    for (Random random({number}); bytes.size() < size;) {
        bytes.push_back(static_cast<std::byte>(random.next()));
    }
    return bytes;
}

// One end of a connection, and all that it has received.
struct End final : net::Connection::Receiver {
    net::Connection connection{net::Token{7}, net::Protocol::udp};
    std::multimap<Time, Bytes> inbox;
    std::vector<Bytes> messages;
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
class Connections : public testing::Test {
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
                other.inbox.emplace(now + delay, Bytes(packet.begin(), packet.end()));
            }
        }
    }
};

TEST_F(Connections, ReliableMessagesArriveOnceAndInOrderThroughBrutalLossAndTheWrap) {
    Random random({1});
    outward = homeward = [&] {
        std::vector<Duration> copies;
        while (random.fraction() < 0.5) {
            copies.emplace_back(random.between(10'000, 90'000));
        }
        return copies;
    };
    std::vector<Bytes> expected;
    for (std::uint64_t number = 0; number < 70'000; ++number) {
        near.connection.send_reliable(
            expected.emplace_back(numbered(number, number % 5000 == 0 ? 5000 : 0)));
        near.connection.send_state({}, numbered(number));
        run_for(10ms);
    }
    run_for(10s);
    EXPECT_GT(near.sent.size(), 65'536);
    EXPECT_TRUE(far.messages == expected);
    EXPECT_TRUE(std::ranges::is_sorted(far.values));
    EXPECT_EQ(far.values.back(), 69'999);
    EXPECT_TRUE(near.connection.is_settled());
}

TEST_F(Connections, ALargeMessageIsCutToFitAndPutTogetherAgain) {
    const Bytes large = numbered(1, net::message_bytes_max);
    near.connection.send_reliable(large);
    near.connection.send_unreliable(numbered(2, 1025));
    send_with({});
    run_for(3s);
    EXPECT_TRUE(far.messages == (std::vector{large, numbered(2, 1025)}));
    EXPECT_THAT(near.sent, testing::Each(testing::Pair(testing::_, testing::Le(1024))));
}

TEST_F(Connections, AnUnreliableMessageIsNeitherResentNorRepeated) {
    near.connection.send_unreliable(numbered(1));
    send_with({});
    near.connection.send_unreliable(numbered(2));
    send_with({50ms, 80ms});
    run_for(3s);
    EXPECT_THAT(far.messages, ElementsAre(numbered(2)));
    EXPECT_TRUE(near.connection.is_settled());
}

TEST_F(Connections, LostStateIsSentAgainAsItIsByThen) {
    near.connection.send_state({}, numbered(1));
    send_with({});
    near.connection.send_state({}, numbered(2));
    send_with({});
    run_for(3s);
    EXPECT_THAT(far.values, ElementsAre(2));
}

TEST_F(Connections, StateOvertakesALostMessage) {
    near.connection.send_reliable(numbered(1));
    send_with({});
    near.connection.send_reliable(numbered(2));
    near.connection.send_state({}, numbered(3));
    run_for(60ms);
    EXPECT_THAT(far.values, ElementsAre(3));
    EXPECT_THAT(far.messages, testing::IsEmpty());
    // The gap in the acknowledgement is enough: no timer is waited for.
    run_for(100ms);
    EXPECT_THAT(far.messages, ElementsAre(numbered(1), numbered(2)));
}

TEST_F(Connections, TheResendTimerFollowsTheMeasuredRoundTrip) {
    for (const Duration one_way : {20ms, 60ms}) {
        outward = homeward = [=] { return std::vector{one_way}; };
        run_for(20s);
        EXPECT_LT(abs(*near.connection.round_trip() - 2 * one_way), 1ms);
        const Time lost_at = now;
        near.sent.clear();
        near.connection.send_reliable(numbered(1));
        send_with({});
        run_for(190ms);
        EXPECT_EQ(near.sent.at(1).first - lost_at, 2 * one_way + 40ms);
    }
}

TEST_F(Connections, KeepAlivesHoldAnIdleConnectionOpen) {
    run_for(100s);
    EXPECT_EQ(near.sent.size(), 499);
    EXPECT_EQ(near.connection.close_reason(), std::nullopt);
}

TEST_F(Connections, ASilentPeerTimesOutAfterAMinute) {
    homeward = lose;
    run_for(60s);
    EXPECT_EQ(near.connection.close_reason(), std::nullopt);
    run_for(10ms);
    EXPECT_EQ(near.connection.close_reason(), net::CloseReason::timed_out);
}

TEST_F(Connections, AFullWindowClosesInsteadOfDroppingAMessage) {
    for (std::size_t number = 0; number < net::reliable_window; ++number) {
        near.connection.send_reliable(numbered(number));
    }
    EXPECT_EQ(near.connection.close_reason(), std::nullopt);
    near.connection.send_reliable(numbered(0));
    EXPECT_EQ(near.connection.close_reason(), net::CloseReason::reliable_overflow);
}

TEST_F(Connections, AStrangersOrADamagedPacketChangesNothing) {
    net::Connection stranger(net::Token{8}, net::Protocol::udp);
    stranger.send_reliable(numbered(1));
    EXPECT_FALSE(far.connection.handle_packet(now, stranger.poll_packet(now), far));
    near.connection.send_reliable(numbered(2, 20));
    const net::ByteView packet = near.connection.poll_packet(now);
    EXPECT_FALSE(far.connection.handle_packet(now, packet.first(packet.size() - 1), far));
    EXPECT_FALSE(far.connection.handle_packet(now, {}, far));
    EXPECT_TRUE(far.connection.handle_packet(now, packet, far));
    EXPECT_THAT(far.messages, ElementsAre(numbered(2, 20)));
}

} // namespace
} // namespace laglab::test
