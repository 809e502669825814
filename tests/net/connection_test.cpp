#include "tests/net/wire_pair.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;
using net::Bytes;
using testing::ElementsAre;

class Connections : public testing::Test, public WirePair {};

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
        near.connection.send_state(numbered_value(number));
        run_for(10ms);
    }
    run_for(10s);
    EXPECT_GT(near.sent.size(), 65'536);
    EXPECT_TRUE(far.messages == expected);
    EXPECT_TRUE(std::ranges::is_sorted(far.values));
    EXPECT_EQ(far.values.back(), 69'999);
    EXPECT_TRUE(near.connection.is_settled());
}

TEST_F(Connections, ALostMessageHoldsUpOnlyItsOwnChannel) {
    near.connection.send_reliable(numbered(1), {}, net::Channel{7});
    send_with({});
    near.connection.send_reliable(numbered(2, 3000));
    near.connection.send_reliable(numbered(3), {}, net::Channel{7});
    near.connection.send_reliable(numbered(4));
    run_for(3s);
    EXPECT_TRUE(far.messages ==
                (std::vector{numbered(2, 3000), numbered(4), numbered(1), numbered(3)}));
}

TEST_F(Connections, AMessageOfAllChannelsKeepsItsPlaceInEach) {
    near.connection.send_reliable(numbered(1), {}, net::Channel{7});
    send_with({});
    near.connection.send_reliable(numbered(2));
    near.connection.send_reliable(numbered(3), {}, net::all_channels);
    near.connection.send_reliable(numbered(4), {}, net::Channel{8});
    run_for(3s);
    EXPECT_TRUE(far.messages == (std::vector{numbered(2), numbered(1), numbered(3), numbered(4)}));
}

TEST_F(Connections, EachChannelKeepsItsOrderThroughBrutalLossAndTheWrap) {
    Random random({2});
    outward = homeward = [&] {
        std::vector<Duration> copies;
        while (random.fraction() < 0.6) {
            copies.emplace_back(random.between(10'000, 90'000));
        }
        return copies;
    };
    std::vector<Bytes> sent;
    std::vector<std::uint64_t> channels;
    for (std::uint64_t number = 0; number < 34'000; ++number) {
        near.connection.send_reliable(
            sent.emplace_back(numbered(number, random.happens(0.01) ? 2500 : 0)), {},
            net::Channel{channels.emplace_back(random.next() % 4)});
        run_for(10ms);
    }
    run_for(10s);
    ASSERT_EQ(far.messages.size(), sent.size());
    std::map<std::uint64_t, std::uint64_t> next_of_channel;
    int overtaken = 0;
    for (std::size_t place = 0; place < sent.size(); ++place) {
        const std::uint64_t number = net::ByteReader(far.messages[place]).varint();
        ASSERT_TRUE(far.messages[place] == sent.at(number));
        ASSERT_LE(std::exchange(next_of_channel[channels[number]], number + 1), number);
        overtaken += number != place ? 1 : 0;
    }
    EXPECT_GT(overtaken, 1000);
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
    near.connection.send_state(numbered_value(1));
    send_with({});
    near.connection.send_state(numbered_value(2));
    send_with({});
    run_for(3s);
    EXPECT_THAT(far.values, ElementsAre(2));
}

TEST_F(Connections, StateOvertakesALostMessage) {
    near.connection.send_reliable(numbered(1));
    send_with({});
    near.connection.send_reliable(numbered(2));
    near.connection.send_state(numbered_value(3));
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

TEST_F(Connections, AResendIsEchoedSoThatASecondLossCostsOnlyAFrame) {
    run_for(20s);
    near.connection.send_reliable(numbered(1));
    send_with({});
    run_for(130ms);
    send_with({});
    run_for(60ms);
    EXPECT_THAT(far.messages, ElementsAre(numbered(1)));
}

TEST_F(Connections, AFarewellIsRepeatedUntilItIsAnsweredAndGivesItsReason) {
    near.connection.close(net::CloseReason::flooded);
    send_with({});
    run_for(100ms);
    EXPECT_FALSE(near.connection.is_settled());
    run_for(2s);
    EXPECT_EQ(far.connection.close_reason(), net::CloseReason::flooded);
    EXPECT_TRUE(far.connection.was_closed_by_peer());
    EXPECT_TRUE(near.connection.is_settled());
    EXPECT_EQ(near.sent.size(), 2);
}

TEST_F(Connections, APeerThatMissedEveryFarewellIsToldWhenItIsNextHeard) {
    near.connection.close(net::CloseReason::left);
    const auto usual = std::exchange(outward, lose);
    run_for(5s);
    EXPECT_EQ(far.connection.close_reason(), std::nullopt);
    outward = usual;
    run_for(1s);
    EXPECT_EQ(far.connection.close_reason(), net::CloseReason::left);
}

// A sample, and no proof: each of these has one chance in 2^32 to pass.
TEST(Seal, TheseFlippedBitsDoNotPassForALaterGeneration) {
    for (std::uint32_t generation = 0; generation < 300; ++generation) {
        const net::Token token{generation % 5};
        const Bytes packet =
            net::sealed(Bytes{static_cast<std::byte>(64 + (generation % 64)), std::byte{1}},
                        {token, generation});
        EXPECT_EQ(net::generation_of(packet, generation), generation);
        for (std::size_t bit = 0; bit < packet.size() * 8; ++bit) {
            Bytes damaged = packet;
            net::flip_bit(damaged, bit);
            ASSERT_FALSE(
                net::unseal(damaged, {token, net::generation_of(damaged, generation + 1)}));
        }
    }
}

TEST(HostilePeer, IsDroppedWithAReasonWhenItPassesALimit) {
    const auto reason_after = [](net::ChunkKind kind, std::uint16_t first, std::uint16_t last) {
        End victim;
        net::PacketWriter writer({net::Token{7}});
        for (std::uint16_t piece = first; piece <= last; ++piece) {
            writer.begin({.sequence = static_cast<std::uint16_t>(piece + 1)});
            writer.add({kind, Bytes(900), piece}, {});
            victim.connection.handle_packet({}, writer.finish(), victim);
        }
        return victim.connection.close_reason();
    };
    EXPECT_EQ(reason_after(net::ChunkKind::reliable_end, 1, 511), std::nullopt);
    EXPECT_EQ(reason_after(net::ChunkKind::reliable_end, 1, 512),
              net::CloseReason::reliable_overflow);
    EXPECT_EQ(reason_after(net::ChunkKind::reliable_part, 0, 71), std::nullopt);
    EXPECT_EQ(reason_after(net::ChunkKind::reliable_part, 0, 72),
              net::CloseReason::message_too_large);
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
    net::Connection stranger({net::Token{8}});
    stranger.send_reliable(numbered(1));
    EXPECT_FALSE(far.connection.handle_packet(now, stranger.poll_packet(now), far));
    near.connection.send_reliable(numbered(2, 20));
    const net::ByteView packet = near.connection.poll_packet(now);
    EXPECT_FALSE(far.connection.handle_packet(now, packet.first(packet.size() - 1), far));
    EXPECT_FALSE(far.connection.handle_packet(now, {}, far));
    for (std::size_t bit = 0; bit < packet.size() * 8; ++bit) {
        Bytes damaged(packet.begin(), packet.end());
        net::flip_bit(damaged, bit);
        EXPECT_FALSE(far.connection.handle_packet(now, damaged, far));
    }
    EXPECT_TRUE(far.connection.handle_packet(now, packet, far));
    EXPECT_THAT(far.messages, ElementsAre(numbered(2, 20)));
}

} // namespace
} // namespace laglab::test
