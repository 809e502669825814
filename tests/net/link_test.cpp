#include <laglab/net/link.hpp>

#include <gmock/gmock.h>

#include <algorithm>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

// The delay of each packet that arrives, of 10,000 sent a millisecond apart.
std::vector<Duration> delays_through(net::DirectionSettings settings, net::Protocol protocol,
                                     bool heals = false) {
    net::SeededFates fates(1);
    net::Link link(settings, protocol, fates);
    if (heals) {
        link.heal();
    }
    std::vector<Duration> delays;
    for (std::uint64_t frame = 0; frame < 10'000; ++frame) {
        const Time now = 1ms * frame;
        if (const auto arrival = link.arrival_of({.frame = frame}, now)) {
            delays.push_back(*arrival - now);
        }
    }
    return delays;
}

TEST(Link, LosesTheShareThatItWasToldTo) {
    EXPECT_NEAR(static_cast<double>(delays_through({.loss = 0.05}, net::Protocol::udp).size()),
                9500, 65);
    EXPECT_EQ(delays_through({.loss = 1}, net::Protocol::udp).size(), 0);
    EXPECT_EQ(delays_through({.loss = 0}, net::Protocol::udp).size(), 10'000);
}

TEST(Link, JitterIsUniformAroundTheDelay) {
    std::vector<Duration> delays = delays_through({50ms, 20ms}, net::Protocol::udp);
    std::ranges::sort(delays);
    EXPECT_GE(delays.front(), 30ms);
    EXPECT_LE(delays.back(), 70ms);
    EXPECT_LT(abs(delays[2500] - 40ms), 1ms);
    EXPECT_LT(abs(delays[7500] - 60ms), 1ms);
}

TEST(Link, NoPacketArrivesInTheInstantThatSentIt) {
    EXPECT_EQ(std::ranges::min(delays_through({5ms, 50ms}, net::Protocol::udp)), 1us);
}

TEST(Link, OverTcpALossStallsEverythingBehindIt) {
    const std::vector<Duration> delays = delays_through({50ms, 0ms, 0.001}, net::Protocol::tcp);
    ASSERT_EQ(delays.size(), 10'000);
    const auto stalled = std::ranges::find_if(delays, [](Duration delay) { return delay > 50ms; });
    ASSERT_NE(stalled, delays.end());
    EXPECT_EQ(stalled[0], 350ms);
    EXPECT_EQ(stalled[1], 349ms);
}

TEST(Link, HealingKeepsOnlyTheDelay) {
    EXPECT_EQ(delays_through({50ms, 20ms, 0.5}, net::Protocol::udp, true),
              std::vector<Duration>(10'000, 50ms));
}

TEST(Link, AFateDependsOnlyOnTheSeedAndThePacketsName) {
    const net::DirectionSettings settings{1s, 1s};
    const net::PacketName packet{MachineId{1}, MachineId::server, 40, 2};
    net::SeededFates fates(1);
    const Duration first = fates.fate_of(packet, settings).delay;
    EXPECT_NE(fates.fate_of({MachineId{2}, MachineId::server, 40, 2}, settings).delay, first);
    EXPECT_EQ(fates.fate_of(packet, settings).delay, first);
    EXPECT_NE(net::SeededFates(2).fate_of(packet, settings).delay, first);
}

} // namespace
} // namespace laglab::test
