#include "core/arena/box_physics.hpp"
#include "core/arena/vectors.hpp"
#include "core/base/random.hpp"
#include "core/movement/track.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

class Boxes : public testing::Test {
public:
    const ArenaDefinition arena{std::pair(2000.0F, 2000.0F), {{{100, -50, 0}, {110, 50, 200}}}};
    const core::BoxPhysics physics{arena};
    const Body body;
};

TEST_F(Boxes, ARayStopsAtABoxAWallOrTheFloor) {
    EXPECT_EQ(physics.trace_level({{0, 0, 100}, {1, 0, 0}, 5000}), 100);
    EXPECT_EQ(physics.trace_level({{0, 0, 100}, {1, 0, 0}, 5000, 10}), 90);
    EXPECT_EQ(physics.trace_level({{0, 0, 100}, {1, 0, 0}, 99}), std::nullopt);
    EXPECT_EQ(physics.trace_level({{0, 0, 201}, {1, 0, 0}, 5000}), 1000);
    EXPECT_EQ(physics.trace_level({{200, 0, 100}, {1, 0, 0}, 5000}), 800);
    EXPECT_EQ(physics.trace_level({{0, 0, 100}, {0, 0, -1}, 5000}), 100);
    EXPECT_EQ(physics.trace_level({{105, 0, 100}, {0, 1, 0}, 5000}), 0);
}

TEST_F(Boxes, ABodySlidesAlongABoxAndNeverTunnelsThrough) {
    EXPECT_EQ(physics.move(body, {}, {100'000, 0, 0}), (Position{65, 0, 0}));
    const Position slid = physics.move(body, {65, 0, 0}, {40, 40, 0});
    EXPECT_EQ(slid.x, 65);
    EXPECT_NEAR(slid.y, 40, 0.001);
    EXPECT_EQ(physics.move(body, {0, 85, 0}, {100'000, 0, 0}), (Position{965, 85, 0}));
    EXPECT_EQ(physics.move(body, {0, 0, 200}, {200, 0, 0}), (Position{200, 0, 200}));
}

// The reference walks along the ray, and measures how far it is from the capsule's axis.
TEST_F(Boxes, ARayMeetsABodyWhereMarchingAlongItDoes) {
    Random random({1});
    const auto point = [&](double size) {
        const auto part = [&] { return static_cast<float>((random.fraction() - 0.5) * size); };
        return Position{part(), part(), part() + 90};
    };
    int hits = 0;
    for (int round = 0; round < 500; ++round) {
        const Position from = point(600);
        const Ray ray{from, unit(point(200) - from), 800, round % 2 == 0 ? 0.0F : 8.0F};
        const auto gap_at = [&](float along) {
            const Position here = ray.from + (ray.direction * along);
            return distance(here, {0, 0, std::clamp(here.z, 35.0F, 145.0F)}) - 35 - ray.radius;
        };
        const std::optional<BodyHit> hit = physics.trace_body(ray, body, {});
        const float end = hit ? hit->distance : ray.length;
        for (int along = 0; static_cast<float>(along) < end; ++along) {
            ASSERT_GT(gap_at(static_cast<float>(along)), -0.01) << round;
        }
        if (hit) {
            ++hits;
            ASSERT_LT(gap_at(hit->distance), 0.01) << round;
        }
    }
    EXPECT_GT(hits, 100);
    EXPECT_LT(hits, 400);
}

TEST_F(Boxes, OnlyTheLineItselfFindsTheWeakSpot) {
    const auto is_weak = [&](float side, float radius) {
        const Ray ray{{-500, side, 165}, {1, 0, 0}, 1000, radius};
        return physics.trace_body(ray, body, {}).value_or(BodyHit{}).is_weak_spot;
    };
    EXPECT_TRUE(is_weak(14, 0));
    EXPECT_FALSE(is_weak(16, 0));
    EXPECT_FALSE(is_weak(16, 10));
}

TEST(Track, ALongGapIsAWaitAndThenAStep) {
    core::Track track({});
    track.add(1s, {100, 0, 0});
    track.add(1050ms, {200, 0, 0});
    EXPECT_EQ(track.position_at(900ms).x, 0);
    EXPECT_EQ(track.position_at(950ms).x, 50);
    EXPECT_EQ(track.position_at(1025ms).x, 150);
    EXPECT_EQ(track.position_at(5s).x, 200);
}

} // namespace
} // namespace laglab::test
