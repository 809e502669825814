// Each fault is held to its setting. The seeds are fixed, and each tolerance is three or more
// standard deviations, so another generator would pass too.
#include <laglab/net/link.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;
using net::Distribution;
using net::Loss;
using net::Passage;
using net::Protocol;

// Packets of 97 bytes, which are 1,000 bits with their UDP and IP headers.
class Trial {
public:
    explicit Trial(const net::DirectionSettings& settings, Protocol protocol = Protocol::udp)
        : link(settings, protocol, fates_) {}

    Trial& send(std::size_t count, Duration gap = 1ms, const net::Interference& interference = {}) {
        for (; count > 0; --count, now_ += gap) {
            const Passage& passage = passages.emplace_back(
                link.carry({.frame = passages.size()}, 97, now_, interference));
            if (passage.arrival) {
                delays.push_back(*passage.arrival - now_);
            }
        }
        return *this;
    }

    template <class Predicate>
    [[nodiscard]] double share(Predicate holds) const {
        return static_cast<double>(std::ranges::count_if(passages, holds)) /
               static_cast<double>(passages.size());
    }

    [[nodiscard]] double share_lost() const {
        return share([](const Passage& passage) { return passage.loss.has_value(); });
    }

    [[nodiscard]] double mean_burst() const {
        bool was_lost = false;
        return share_lost() / share([&](const Passage& passage) {
                   return !std::exchange(was_lost, passage.loss.has_value()) && was_lost;
               });
    }

    // In milliseconds.
    [[nodiscard]] double quantile(double share) const {
        std::vector<Duration> sorted = delays;
        std::ranges::sort(sorted);
        const auto position = std::llround(share * static_cast<double>(sorted.size() - 1));
        return static_cast<double>(sorted.at(static_cast<std::size_t>(position)).count()) / 1000;
    }

private:
    net::SeededFates fates_{1};
    Time now_{};

public:
    net::Link link;
    std::vector<Passage> passages;
    std::vector<Duration> delays; // Of those that arrive.
};

TEST(Link, LosesTheShareThatItWasToldTo) {
    EXPECT_NEAR(Trial({.loss = 0.05}).send(10'000).share_lost(), 0.05, 0.0065);
    EXPECT_EQ(Trial({.loss = 1}).send(1000).delays.size(), 0);
    EXPECT_EQ(Trial({.loss = 0}).send(1000).delays.size(), 1000);
}

TEST(Link, IndependentLossesComeInRunsOnlyByChance) {
    EXPECT_NEAR(Trial({.loss = 0.2}).send(50'000).mean_burst(), 1 / 0.8, 0.02);
}

TEST(Link, BurstsHaveTheMeanLossAndTheMeanLength) {
    Trial trial({.loss = 0.1, .loss_burst = 5});
    trial.send(100'000);
    EXPECT_NEAR(trial.share_lost(), 0.1, 0.009);
    EXPECT_NEAR(trial.mean_burst(), 5, 0.3);
    EXPECT_EQ(Trial({.loss = 0.1, .loss_burst = 1}).send(10'000).mean_burst(), 1);
}

TEST(Link, BurstsGrowWhereTheLossCouldNotOtherwiseBeMet) {
    Trial trial({.loss = 0.8, .loss_burst = 2});
    trial.send(50'000);
    EXPECT_NEAR(trial.share_lost(), 0.8, 0.005);
    EXPECT_NEAR(trial.mean_burst(), 4, 0.11);
}

TEST(Link, UniformJitterStaysWithinItsBounds) {
    Trial trial({50ms, 20ms});
    trial.send(10'000);
    EXPECT_GE(trial.quantile(0), 30);
    EXPECT_NEAR(trial.quantile(0.25), 40, 0.6);
    EXPECT_NEAR(trial.quantile(0.75), 60, 0.6);
    EXPECT_LE(trial.quantile(1), 70);
}

TEST(Link, NormalJitterIsTheStandardDeviation) {
    Trial trial({.delay = 100ms, .jitter = 10ms, .distribution = Distribution::normal});
    trial.send(20'000);
    EXPECT_NEAR(trial.quantile(0.1587), 90, 0.35);
    EXPECT_NEAR(trial.quantile(0.5), 100, 0.3);
    EXPECT_NEAR(trial.quantile(0.9772), 120, 0.6);
}

TEST(Link, ExponentialJitterHasAFloorAndALongTail) {
    Trial trial({.delay = 100ms, .jitter = 10ms, .distribution = Distribution::exponential});
    trial.send(20'000);
    EXPECT_NEAR(trial.quantile(0), 90, 0.01);
    EXPECT_NEAR(trial.quantile(0.5), 90 + (10 * std::log(2)), 0.25);
    EXPECT_NEAR(trial.quantile(0.99), 90 + (10 * std::log(100)), 2.2);
}

TEST(Link, ADelayBelowZeroBecomesTheNextInstant) {
    Trial trial({5ms, 50ms});
    trial.send(10'000);
    EXPECT_EQ(std::ranges::min(trial.delays), 1us);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(trial.delays, 1us)), 4500, 150);
}

TEST(Link, DuplicatesReordersAndCorruptsTheSharesThatItWasToldTo) {
    Trial trial({.delay = 10ms, .duplicate = 0.1, .corrupt = 0.2, .reorder = 0.3});
    trial.send(20'000);
    EXPECT_NEAR(trial.share([](const Passage& one) { return one.copy_arrival.has_value(); }), 0.1,
                0.007);
    EXPECT_NEAR(trial.share([](const Passage& one) {
        return one.loss == Loss::corrupted && one.flipped_bit && *one.flipped_bit < 97UL * 8;
    }),
                0.2, 0.009);
    EXPECT_THAT(trial.delays, testing::Each(testing::AnyOf(10ms, 60ms)));
    EXPECT_NEAR(static_cast<double>(std::ranges::count(trial.delays, 60ms)), 6000, 200);
}

TEST(Link, OneFaultDoesNotMoveAnother) {
    Trial plain({.loss = 0.3});
    Trial busy({40ms, 9ms, 0.3, 0, Distribution::normal, 0.5, 0, 0.5});
    EXPECT_TRUE(std::ranges::equal(plain.send(1000).passages, busy.send(1000).passages, {},
                                   &Passage::loss, &Passage::loss));
}

TEST(Link, ACapPassesItsRateAndQueuesNoLongerThanItMay) {
    Trial trial({.delay = 10ms, .bits_per_second = 250'000, .queue = 100ms});
    trial.send(10'000);
    EXPECT_EQ(trial.delays.front(), 14ms);
    EXPECT_EQ(std::ranges::max(trial.delays), 114ms);
    EXPECT_EQ(trial.delays.size(), 2525); // 250 a second for 10 s, and a full queue.
    EXPECT_EQ(trial.passages.at(9999).loss, Loss::queue_full);
    EXPECT_EQ(Trial({.bits_per_second = 250'000}).send(1000, 4ms).share_lost(), 0);
}

TEST(Link, SpikesFillTheEndOfEachPeriod) {
    Trial trial({.delay = 10ms, .spikes = {1s, 100ms, 300ms}});
    trial.send(3000);
    EXPECT_EQ(trial.delays[1899], 10ms);
    EXPECT_EQ(trial.delays[1900], 310ms);
    EXPECT_EQ(std::ranges::count(trial.delays, 310ms), 300);
}

TEST(Link, ChangesTakeEffectAtTheirTimes) {
    Trial trial({10ms});
    trial.link.change({3ms, {20ms}});
    trial.link.change({1ms, {.is_out = true}});
    EXPECT_THAT(trial.send(4).delays, testing::ElementsAre(10ms, 20ms));
    EXPECT_EQ(trial.passages[2].loss, Loss::outage);
}

TEST(Link, HealingKeepsOnlyTheDelayAndEndsAHold) {
    Trial trial({50ms, 20ms, 0, 0, Distribution::normal, 0.5, 0.5, 0.5});
    trial.link.heal_at(1s);
    EXPECT_EQ(trial.send(1, 1s, {.held_until = 1h}).delays.front(), 1s);
    trial.delays.clear();
    EXPECT_EQ(trial.send(1000).delays, std::vector<Duration>(1000, 50ms));
}

TEST(TcpLink, ALossStallsEverythingBehindItUntilTheGapIsSeen) {
    Trial trial({50ms}, Protocol::tcp);
    trial.send(1, 40ms).send(1, 40ms, {.drops = true}).send(5, 40ms);
    EXPECT_THAT(trial.delays, testing::ElementsAre(50ms, 190ms, 150ms, 110ms, 70ms, 50ms, 50ms));
}

TEST(TcpLink, ALossWithNothingBehindItWaitsForTheTimer) {
    Trial trial({50ms}, Protocol::tcp);
    EXPECT_THAT(trial.send(1, 1s).send(1, 1s, {.drops = true}).delays,
                testing::ElementsAre(50ms, 350ms));
}

TEST(TcpLink, TheTimerDoublesThroughAnOutage) {
    Trial trial({.delay = 50ms, .is_out = true}, Protocol::tcp);
    trial.link.change({1s, {50ms}});
    EXPECT_EQ(trial.send(1).delays.front(), 300ms + 600ms + 1200ms + 50ms);
}

TEST(TcpLink, NothingIsEverLostRepeatedDamagedOrReordered) {
    Trial trial({50ms, 40ms, 0.1, 3, Distribution::uniform, 0.3, 0.1, 0.3, 50ms, 100'000},
                Protocol::tcp);
    trial.send(20'000);
    EXPECT_EQ(trial.share([](const Passage& one) {
        return one.arrival && !one.copy_arrival && !one.flipped_bit;
    }),
              1);
    EXPECT_TRUE(std::ranges::is_sorted(trial.passages, {}, &Passage::arrival));
    EXPECT_NEAR(trial.share_lost(), 0.19, 0.015);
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
