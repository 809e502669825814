#include "core/prediction/key_distance.hpp"
#include "tests/support/game.hpp"

namespace laglab::test {
namespace {

using enum EventKind;

class Prediction : public Game {
public:
    const AbilityId spark = add_ability({.cost = cost, .to_start = {{}, {stunned}}});
    const AbilityId shine = add_ability({.cost = cost, .to_start = {{}, {stunned}}},
                                        [this](Ability& self) -> Coroutine {
                                            self.commit();
                                            self.apply(glow, hero);
                                            self.cue(flash);
                                            co_await self.montage(swing);
                                        });

    std::vector<float> mana_shown() { return match().values_of(first_client, attribute_changed); }
};

TEST(KeyDistance, GoesRoundTheWrap) {
    EXPECT_EQ(core::key_distance({32767}, {1}), 1);
    EXPECT_EQ(core::key_distance({1}, {32767}), -1);
    EXPECT_EQ(core::key_distance({32700}, {100}), 167);
}

TEST_F(Prediction, AnInstantEffectIsAModifierThatLeavesTheBase) {
    owner().press(hero, spark);
    EXPECT_EQ(owner().attribute(hero, mana), 90);
    EXPECT_EQ(owner().base_attribute(hero, mana), 100);
}

TEST_F(Prediction, TheVerdictAloneDeletesNothing) {
    hold_fields<CaughtUpKey>();
    owner().press(hero, spark);
    match().run_for(100ms);
    EXPECT_EQ(match().count(first_client, ability_confirmed), 1);
    EXPECT_EQ(owner().attribute(hero, mana), 80);
    release_all();
    match().step();
    EXPECT_THAT(mana_shown(), ElementsAre(90, 80, 90));
}

TEST_F(Prediction, ACatchUpBeforeTheStateBounces) {
    hold_fields<AttributeState>();
    owner().press(hero, spark);
    match().run_for(100ms);
    release_all();
    match().step();
    EXPECT_THAT(mana_shown(), ElementsAre(90, 100, 90));
}

TEST_F(Prediction, ACatchUpBeforeARejectionLeavesTheAbilityRunningUntilIt) {
    stun_in_secret();
    hold_messages<ActivationRejected>();
    owner().press(hero, shine);
    match().run_for(100ms);
    EXPECT_EQ(owner().attribute(hero, mana), 100);
    EXPECT_FALSE(owner().has_tag(hero, glowing));
    EXPECT_TRUE(owner().is_active(hero, shine));
    release_all();
    match().step();
    EXPECT_FALSE(owner().is_active(hero, shine));
    EXPECT_EQ(match().count(first_client, key_rejected), 0);
    EXPECT_EQ(match().count(first_client, montage_interrupted), 1);
}

TEST_F(Prediction, ATwinCountsOnceAndPlaysNoCue) {
    hold_fields<CaughtUpKey>();
    owner().press(hero, shine);
    match().run_for(100ms);
    EXPECT_EQ(owner().stacks(hero, glow), 1);
    release_all();
    match().step();
    EXPECT_EQ(owner().stacks(hero, glow), 1);
    for (const MachineId client : {first_client, second_client}) {
        EXPECT_EQ(match().count(client, cue_added), 1);
        EXPECT_EQ(match().count(client, cue_executed), 1);
        EXPECT_EQ(match().count(client, cue_removed), 0);
        EXPECT_EQ(match().count(client, montage_started), 1);
    }
}

TEST_F(Prediction, StacksThatArriveInOneUpdateAllCountOnce) {
    definitions.effects[glow].stacking = Stacking{};
    const AbilityId twice = add_ability({}, [&](Ability& self) -> Coroutine {
        self.apply(glow, hero);
        self.apply(glow, hero);
        co_return;
    });
    hold_fields<CaughtUpKey>();
    owner().press(hero, twice);
    owner().press(hero, twice);
    match().run_for(100ms);
    release_all();
    match().step();
    EXPECT_THAT(match().values_of(first_client, effect_changed), ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(match().count(first_client, cue_added), 1);
}

TEST_F(Prediction, OnlyItsOwnerEverSeesAKey) {
    owner().press(hero, shine);
    match().run_for(100ms);
    EXPECT_EQ(match().events_of(first_client, cue_skipped).at(0).key.number, 1);
    for (const Event& event : match().events) {
        EXPECT_FALSE(event.machine == second_client && event.key);
    }
}

TEST_F(Prediction, AServerOnlyCueInTheOwnersWindowIsLostToTheOwner) {
    const AbilityId secret = add_ability({}, [&](Ability& self) -> Coroutine {
        if (self.is_server()) {
            self.cue(flash);
        }
        co_return;
    });
    owner().press(hero, secret);
    match().run_for(100ms);
    EXPECT_EQ(match().count(first_client, cue_executed), 0);
    EXPECT_EQ(match().count(second_client, cue_executed), 1);
}

TEST_F(Prediction, ARejectionUndoesAnAbilityStartedUnderADependentKey) {
    const AbilityId child = add_ability({.cost = cost}, [&](Ability& self) -> Coroutine {
        self.commit();
        self.apply(glow, hero);
        self.montage(swing);
        co_await self.delay(5s);
    });
    const AbilityId parent =
        add_ability({.to_start = {{}, {stunned}}}, [&](Ability& self) -> Coroutine {
            self.activate(child);
            co_return;
        });
    stun_in_secret();
    // The child's own request never arrives, so only the parent's rejection can undo it.
    match().lets_message_pass = [&](MachineId /*to*/, const Message& message) {
        const auto* request = std::get_if<TryActivate>(&message);
        return request == nullptr || request->activation.ability != child;
    };
    hold_fields<CaughtUpKey>();
    owner().press(hero, parent);
    EXPECT_EQ(match().events_of(first_client, key_opened).at(1).related, 1);
    EXPECT_EQ(owner().attribute(hero, mana), 90);
    EXPECT_TRUE(owner().has_tag(hero, glowing));

    match().run_for(100ms);
    EXPECT_EQ(match().count(first_client, key_rejected), 2);
    EXPECT_EQ(owner().attribute(hero, mana), 100);
    EXPECT_FALSE(owner().has_tag(hero, glowing));
    EXPECT_EQ(match().count(first_client, cue_removed), 1);
    EXPECT_EQ(match().count(first_client, montage_interrupted), 1);
    EXPECT_TRUE(owner().is_active(hero, child));
}

TEST_F(Prediction, RejectingADependentKeyLeavesItsParent) {
    const AbilityId parent = add_ability({.cost = cost}, [&](Ability& self) -> Coroutine {
        self.commit();
        self.activate(spark);
        co_return;
    });
    stun_in_secret();
    match().lets_field_pass = [](MachineId /*to*/, const Field& /*field*/) { return false; };
    owner().press(hero, parent);
    match().run_for(100ms);
    EXPECT_THAT(mana_shown(), ElementsAre(90, 80, 90));
}

TEST_F(Prediction, ACatchUpSpreadsBothWaysAlongAChainAndNoFurther) {
    const AbilityId parent = add_ability({}, [&](Ability& self) -> Coroutine {
        self.activate(spark);
        self.activate(spark);
        co_return;
    });
    match().lets_field_pass = [](MachineId /*to*/, const Field& field) {
        const auto* slot = std::get_if<CaughtUpKey>(&field.value);
        return slot != nullptr && slot->key.number == 3;
    };
    owner().press(hero, spark);  // Key 1, which stands alone.
    owner().press(hero, parent); // Key 2, with 3 and 4 under it.
    match().run_for(100ms);
    std::vector<int> caught_up;
    for (const Event& event : match().events_of(first_client, key_caught_up)) {
        caught_up.push_back(event.key.number);
    }
    EXPECT_THAT(caught_up, ElementsAre(2, 3, 4));
}

TEST_F(Prediction, BeforeUnreal55ACatchUpSpreadsOnlyToDependents) {
    definitions.rules.set_engine(EngineVersion::v5_4);
    const AbilityId child = add_ability({}, [&](Ability& self) -> Coroutine {
        self.activate(spark);
        co_return;
    });
    const AbilityId parent = add_ability({}, [&](Ability& self) -> Coroutine {
        self.activate(child);
        self.activate(spark);
        co_return;
    });
    match().lets_field_pass = [](MachineId /*to*/, const Field& field) {
        const auto* slot = std::get_if<CaughtUpKey>(&field.value);
        return slot != nullptr && slot->key.number == 2;
    };
    owner().press(hero, parent); // Key 1, with 2 and 4 under it, and 3 under 2.
    match().run_for(100ms);
    std::vector<int> caught_up;
    for (const Event& event : match().events_of(first_client, key_caught_up)) {
        caught_up.push_back(event.key.number);
    }
    EXPECT_THAT(caught_up, ElementsAre(2, 3));
}

TEST_F(Prediction, AKeyWhoseSlotWasOverwrittenIsSweptOnlyWhenOver128Behind) {
    definitions.rules.stale_keys = StaleKeys::catch_up;
    definitions.attributes[mana].initial = 10'000;
    const auto fire = [&](int times) {
        for (int shot = 0; shot < times; ++shot) {
            owner().press(hero, spark);
        }
        match().run_for(30ms);
    };
    fire(33); // Key 33 takes the slot of key 1.
    for (int batch = 0; batch < 3; ++batch) {
        fire(32);
    }
    EXPECT_EQ(match().count(first_client, key_swept), 0);
    EXPECT_EQ(owner().attribute(hero, mana), authority().attribute(hero, mana) - 10);
    fire(1);
    EXPECT_EQ(match().events_of(first_client, key_swept).at(0).key.number, 1);
    EXPECT_EQ(owner().attribute(hero, mana), authority().attribute(hero, mana));
}

TEST_F(Prediction, AFailedCommitOnTheServerIsNoRejection) {
    const AbilityId greedy = add_ability({.cost = cost}, [&](Ability& self) -> Coroutine {
        for (int drain = 0; self.is_server() && drain < 10; ++drain) {
            self.apply(cost, hero);
        }
        if (self.commit()) {
            co_await self.delay(5s);
        }
    });
    owner().press(hero, greedy);
    match().run_for(100ms);
    EXPECT_EQ(match().count(server, commit_failed), 1);
    EXPECT_EQ(match().count(first_client, ability_rejected), 0);
    EXPECT_EQ(match().count(first_client, ability_ended), 1);
    EXPECT_EQ(owner().attribute(hero, mana), 0);
}

TEST_F(Prediction, ALooseTagSurvivesARejection) {
    const AbilityId mark =
        add_ability({.to_start = {{}, {stunned}}}, [&](Ability& self) -> Coroutine {
            self.add_loose_tag(glowing);
            co_return;
        });
    stun_in_secret();
    owner().press(hero, mark);
    match().run_for(100ms);
    EXPECT_EQ(match().count(first_client, ability_rejected), 1);
    EXPECT_TRUE(owner().has_tag(hero, glowing));
}

TEST_F(Prediction, TheServerRefusesAMessageForAnotherPlayersActor) {
    authority().receive(second_client,
                        TryActivate{{hero, spark, {1, second_client}}, {1, second_client}});
    EXPECT_EQ(match().count(server, message_refused), 1);
    EXPECT_EQ(authority().attribute(hero, mana), 100);
}

} // namespace
} // namespace laglab::test
