// What a connection promises, over any link that still lets half of the packets through.
#include "tests/net/wire_pair.hpp"
#include "tests/properties/property.hpp"

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

net::DirectionSettings any_direction() {
    return {.delay = 1ms * *whole_between(0, 150),
            .jitter = 1ms * *whole_between(0, 100),
            .loss = *whole_between(0, 50) / 100.0,
            .loss_burst = static_cast<double>(*whole_between(0, 4)),
            .distribution = static_cast<net::Distribution>(*whole_between(0, 2)),
            .duplicate = *whole_between(0, 50) / 100.0,
            .reorder = *whole_between(0, 50) / 100.0};
}

std::function<std::vector<Duration>()> through(net::Link& link, const Time& now) {
    return [&link, &now, sent = std::uint64_t{0}]() mutable {
        const net::Passage passage = link.carry({.frame = ++sent}, 0, now);
        std::vector<Duration> delays;
        for (const std::optional<Time>& arrival : {passage.arrival, passage.copy_arrival}) {
            if (arrival) {
                delays.push_back(*arrival - now);
            }
        }
        return delays;
    };
}

// A pair whose sequences, both ways, and piece numbers are all just short of their wrap.
const WirePair& about_to_wrap() {
    static const WirePair pair = [] {
        WirePair worn;
        while (worn.near.messages.size() < 65'500) {
            worn.near.connection.send_reliable({});
            worn.far.connection.send_reliable({});
            worn.run_for(10ms);
        }
        worn.run_for(100ms);
        worn.near.messages.clear();
        worn.far.messages.clear();
        worn.near.sent.clear();
        worn.far.sent.clear();
        return worn;
    }();
    return pair;
}

TEST(Property, MessagesArriveOnceAndInOrderAndStateConvergesThroughTheWrap) {
    expect_property([] {
        WirePair pair = about_to_wrap();
        net::SeededFates outward_fates(static_cast<std::uint64_t>(*whole_between(0, 1'000'000)));
        net::SeededFates homeward_fates(static_cast<std::uint64_t>(*whole_between(0, 1'000'000)));
        net::Link outward(any_direction(), net::Protocol::udp, outward_fates);
        net::Link homeward(any_direction(), net::Protocol::udp, homeward_fates);
        pair.outward = through(outward, pair.now);
        pair.homeward = through(homeward, pair.now);

        const auto large = static_cast<std::uint64_t>(*whole_between(0, 99));
        std::vector<net::Bytes> sent;
        for (std::uint64_t number = 0; number < 100; ++number) {
            sent.push_back(numbered(number, number == large ? 3000 : 0));
            pair.near.connection.send_reliable(sent.back());
            pair.far.connection.send_reliable(sent.back());
            pair.near.connection.send_state(numbered_value(number));
            pair.run_for(10ms);
        }
        for (int second = 0; second < 60 && !(pair.near.connection.is_settled() &&
                                              pair.far.connection.is_settled());
             ++second) {
            pair.run_for(1s);
        }
        RC_ASSERT(pair.far.messages == sent);
        RC_ASSERT(pair.near.messages == sent);
        RC_ASSERT(std::ranges::is_sorted(pair.far.values));
        RC_ASSERT(pair.far.values.back() == 99U);
        RC_ASSERT(pair.near.sent.size() >= 100U);
    });
}

} // namespace
} // namespace laglab::test
