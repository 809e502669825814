#include "tests/support/game.hpp"

#include <limits>

namespace laglab::test {
namespace {

class Arena : public Game {
public:
    const WeaponId gun = definitions.weapons.add({.name = "Gun",
                                                  .range = 2000,
                                                  .interval = 100ms,
                                                  .damage = 10,
                                                  .weak_spot_factor = 2,
                                                  .validation = Validation::rewind});
    const AbilityId fire = add_ability({.weapon = gun});

    Arena() { definitions.actors[bystander].position = {1000, 0, 0}; }

    // Fires an honest shot at the bystander's middle, and changes it on the way.
    void fire_changed(const std::function<void(ActivationSignal&)>& change) {
        owner().cheat({.tamper = [change](Message message, Outbox& outbox) {
            if (auto* signal = std::get_if<ActivationSignal>(&message)) {
                change(*signal);
            }
            outbox.send(server, message);
        }});
        owner().aim(hero, {bystander});
        owner().press(hero, fire);
        match().run_for(200ms);
    }

    std::vector<HitFault> faults() {
        std::vector<HitFault> found;
        for (const Event& event : match().events_of(server, EventKind::hit_replaced)) {
            found.push_back(static_cast<HitFault>(event.reason));
        }
        return found;
    }
};

TEST_F(Arena, EachCheckOfAShotHasItsFault) {
    fire_changed([](ActivationSignal& /*honest*/) {});
    EXPECT_THAT(faults(), IsEmpty());
    fire_changed([](ActivationSignal& shot) { shot.targets.push_back({.position = Position{}}); });
    fire_changed([](ActivationSignal& shot) { shot.shot = {.origin = {900, 0, 165}}; });
    fire_changed([](ActivationSignal& shot) { shot.targets[0].position = {2500, 0, 90}; });
    fire_changed([](ActivationSignal& shot) { shot.targets[0].position = {1000, 100, 90}; });
    fire_changed([&](ActivationSignal& shot) { shot.targets[0].actor = hero; });
    fire_changed([](ActivationSignal& shot) {
        shot.targets[0].position.reset();
        shot.shot.reset();
    });
    using enum HitFault;
    EXPECT_THAT(faults(), ElementsAre(pellet_count, origin, range, missed, missed, missed));
}

TEST_F(Arena, AWeakSpotThatTheServerDoesNotFindIsAnOrdinaryHit) {
    fire_changed([](ActivationSignal& shot) {
        shot.targets[0].is_weak_spot = true;
        shot.targets[0].damage = 1000;
    });
    EXPECT_THAT(match().values_of(server, EventKind::hit_accepted), ElementsAre(10));
}

TEST_F(Arena, ATargetThatIsNowhereNeverReachesAScript) {
    fire_changed([](ActivationSignal& shot) { shot.targets = {Target{}}; });
    EXPECT_EQ(match().count(server, EventKind::misconduct_refused), 1);
}

TEST_F(Arena, AHitOnAPlayerWhoHasLeftIsAMiss) {
    match().on(second_client).set_online(false);
    fire_changed([](ActivationSignal& /*honest*/) {});
    EXPECT_THAT(faults(), ElementsAre(HitFault::dead));
}

TEST_F(Arena, AbsurdMovesAreRefusedAndHonestOnesStillRun) {
    match().run_for(1s);
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const std::vector<Moves> absurd{
        {hero, {1, 0, 0}, {{0ms, 100ms, nan}}},    {hero, {1, 0, 0}, {{0ms, 100ms, 1e30F}}},
        {hero, {1, 0, 0}, {{0ms, 100ms, 1, 1}}},   {hero, {nan, 0, 0}, {{0ms, 100ms, 1}}},
        {hero, {1, 0, 0}, {{100ms, 0ms, 1}}},      {hero, {1, 0, 0}, {{Time::min(), 100ms, 1}}},
        {hero, {1, 0, 0}, {{0ms, Time::max(), 1}}}};
    for (const Moves& moves : absurd) {
        authority().receive(first_client, moves);
    }
    EXPECT_EQ(match().count(server, EventKind::misconduct_refused), absurd.size());
    EXPECT_EQ(authority().position(hero), Position{});
    authority().receive(first_client, Moves{hero, {1, 0, 0}, {{0ms, 100ms, 1}}});
    EXPECT_NEAR(authority().position(hero).x, 60, 0.001);
}

TEST_F(Arena, AClientCannotWalkForMoreTimeThanHasPassed) {
    match().run_for(10s);
    authority().receive(first_client, Moves{hero, {1, 0, 0}, {{0s, 5s, 0, 1}}});
    authority().receive(first_client, Moves{hero, {1, 0, 0}, {{0s, 11s, 0, 1}}});
    EXPECT_NEAR(authority().position(hero).y, 1200, 0.01);
}

// Everything hits, and mud halves every move.
class OtherPhysics final : public Physics {
public:
    [[nodiscard]] std::optional<float> trace_level(const Ray& /*ray*/) const override {
        return std::nullopt;
    }
    [[nodiscard]] std::optional<BodyHit> trace_body(const Ray& /*ray*/, const Body& /*body*/,
                                                    Position /*feet*/) const override {
        return BodyHit{50, true};
    }
    [[nodiscard]] Position move(const Body& /*body*/, Position feet,
                                Position displacement) const override {
        return {feet.x + (displacement.x / 2), feet.y + (displacement.y / 2), feet.z};
    }
};

TEST_F(Arena, AnEngineCanBringItsOwnTracesAndMovement) {
    behaviours.physics = std::make_shared<OtherPhysics>();
    owner().aim(hero, {.position = Position{-1000, 0, 0}});
    owner().press(hero, fire);
    owner().walk(hero, {0, 1, 0});
    match().run_for(1s);
    owner().walk(hero, {});
    match().run_for(1s);
    EXPECT_THAT(match().values_of(server, EventKind::hit_accepted), ElementsAre(20));
    EXPECT_NEAR(match().on(second_client).position(hero).y, 300, 0.01);
    EXPECT_EQ(match().count(first_client, EventKind::position_corrected), 0);
}

TEST_F(Arena, AListenerHearsOfANewAvatarOnlyIfItBindsAgain) {
    definitions.death = {.attribute = mana, .respawn_after = 50ms};
    definitions.actors[hero].has_system_on_avatar = true;
    std::vector<float> stale;
    std::vector<float> rebound;
    owner().add_listener(hero, mana, [&](const auto& change) { stale.push_back(change.after); });
    owner().add_avatar_listener(hero, [&] {
        owner().add_listener(hero, mana,
                             [&](const auto& change) { rebound.push_back(change.after); });
    });
    for (int blow = 0; blow < 10; ++blow) {
        authority().apply(cost, bystander, hero);
    }
    match().run_for(200ms);
    authority().apply(cost, bystander, hero);
    match().run_for(50ms);
    EXPECT_THAT(stale, ElementsAre(0));
    EXPECT_THAT(rebound, ElementsAre(90));
    EXPECT_EQ(match().count(first_client, EventKind::binding_stale), 1);
}

TEST_F(Arena, AnUpdateThatSkipsADeathStillShowsIt) {
    definitions.death = {.attribute = mana, .respawn_after = 50ms};
    hold_fields<AvatarState>();
    for (int blow = 0; blow < 10; ++blow) {
        authority().apply(cost, bystander, hero);
    }
    match().run_for(200ms);
    release_all();
    match().step();
    ASSERT_EQ(match().count(second_client, EventKind::died), 1);
    EXPECT_EQ(match().events_of(second_client, EventKind::died)[0].related, index_of(bystander));
    EXPECT_EQ(match().count(second_client, EventKind::respawned), 1);
}

} // namespace
} // namespace laglab::test
