#include "tests/support/game.hpp"

namespace laglab::test {
namespace {

using PredictedProjectiles = Game;

TEST_F(PredictedProjectiles, TheStandInEasesOntoTheServersPathWithoutAJump) {
    definitions.rules.fixes.add(Fix::predicted_projectiles);
    definitions.actors[bystander].position = {0, -5000, 0};
    const ProjectileId rocket = definitions.projectiles.add({.name = "Rocket", .speed = 1000});
    const AbilityId launch = add_ability({}, [&](Ability& ability) -> Coroutine {
        ability.spawn(rocket, std::nullopt);
        co_return;
    });
    // The two machines launch it from places 100 cm apart.
    match().step();
    hold_fields<PoseState>();
    authority().teleport(hero, {0, 100, 0});
    owner().press(hero, launch);

    std::vector<Position> path;
    for (int frame = 0; frame < 40; ++frame) {
        const std::vector<ProjectileState> shown = owner().projectiles(hero);
        ASSERT_EQ(shown.size(), 1) << frame;
        const double age = std::chrono::duration<double>(match().now() - shown[0].start).count();
        path.push_back({static_cast<float>(shown[0].origin.x + (shown[0].velocity.x * age)),
                        static_cast<float>(shown[0].origin.y + (shown[0].velocity.y * age)), 0});
        match().step();
    }
    for (std::size_t frame = 1; frame < path.size(); ++frame) {
        EXPECT_NEAR(path[frame].x - path[frame - 1].x, 10, 0.1) << frame;
        EXPECT_NEAR(path[frame].y, path[frame - 1].y, 5.1) << frame;
    }
    EXPECT_NEAR(path.front().y, 0, 0.1);
    EXPECT_NEAR(path.back().y, 100, 0.1);
}

} // namespace
} // namespace laglab::test
