#include <laglab/net/link.hpp>

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

class RecordedLink : public testing::Test {
public:
    net::SeededFates fates{1};

    static net::DirectionSettings delivering(net::Deliveries times) {
        return {.delay = 1ms, .deliveries = std::make_shared<net::Deliveries>(std::move(times))};
    }

    // For a packet of that size with its headers.
    static std::optional<Time> arrival(net::Link& link, Time now, std::size_t bytes = 100) {
        return link.carry({}, bytes - 28, now).arrival;
    }
};

TEST_F(RecordedLink, EachDelayHoldsForItsTurnAndALostProbeIsAnOutage) {
    const net::DirectionSettings settings{.delay = 20ms,
                                          .recorded_delays = std::make_shared<net::RecordedDelays>(
                                              net::RecordedDelays{10ms, std::nullopt, 30ms})};
    EXPECT_DOUBLE_EQ(settings.share_lost(), 1.0 / 3);
    net::Link link(settings, net::Protocol::udp, fates);
    link.heal_at(4s);
    EXPECT_EQ(arrival(link, 999ms), 1009ms);
    EXPECT_EQ(arrival(link, 1s), std::nullopt);
    EXPECT_EQ(arrival(link, 2s), 2030ms);
    EXPECT_EQ(arrival(link, 3s), 3010ms);
    EXPECT_EQ(arrival(link, 4s), 4020ms);
}

TEST_F(RecordedLink, PacketsShareAndSpanSlotsAndAnUnusedOneIsGone) {
    net::Link link(delivering({10ms, 10ms, 40ms}), net::Protocol::udp, fates);
    for (const Time expected : {11ms, 11ms, 11ms, 41ms, 51ms}) {
        EXPECT_EQ(arrival(link, 0ms, 1000), expected);
    }
    EXPECT_EQ(arrival(link, 120ms), 121ms);
    EXPECT_EQ(arrival(link, 131ms), 161ms);
}

TEST_F(RecordedLink, AGapLosesWhatWouldWaitTooLongAndEndsWhenTheLinkHeals) {
    net::Link link(delivering({1s}), net::Protocol::udp, fates);
    link.heal_at(1900ms);
    EXPECT_EQ(link.carry({}, 100, 0ms).loss, net::Loss::queue_full);
    EXPECT_EQ(arrival(link, 800ms), 1001ms);
    EXPECT_EQ(arrival(link, 1800ms), 1901ms);
}

} // namespace
} // namespace laglab::test
