// Hooks, executions and custom magnitudes in C++. The scenarios show them in Lua.
#include "tests/support/game.hpp"

namespace laglab::test {
namespace {

using Code = Game;

TEST_F(Code, TheHooksOfAnExecutedModifierRunInOrder) {
    std::vector<std::pair<std::string, float>> log;
    const auto logging = [&](const char* name, float change) {
        return [&log, name, change](const World& /*world*/, float value) {
            log.emplace_back(name, value);
            return value + change;
        };
    };
    behaviours.attributes[mana] = {logging("base", -1), logging("current", 0),
                                   logging("before", -10), logging("after", 0)};
    match();
    log.clear();
    authority().apply(cost, hero, hero);
    using Entry = std::pair<std::string, float>;
    EXPECT_THAT(log, ElementsAre(Entry("before", -10), Entry("base", 80), Entry("current", 79),
                                 Entry("after", -20)));
}

TEST_F(Code, ExecuteHooksAndExecutionsNeverRunOnAPredictingClient) {
    std::vector<MachineId> machines;
    behaviours.attributes[mana].before_execute = [&](Execution& execution, float /*magnitude*/) {
        machines.push_back(execution.machine());
        return std::nullopt;
    };
    behaviours.executions[cost] = [&](Execution& execution) {
        machines.push_back(execution.machine());
        execution.apply(glow, execution.source(), {});
    };
    const AbilityId spark = add_ability({.cost = cost});
    owner().press(hero, spark);
    EXPECT_EQ(owner().attribute(hero, mana), 90);
    match().run_for(100ms);
    EXPECT_THAT(machines, ElementsAre(server, server));
    EXPECT_EQ(owner().attribute(hero, mana), 100);
    EXPECT_EQ(match().count(first_client, EventKind::cue_added), 1);
}

TEST_F(Code, AnExecutionScalesWithStacksButWhatAHookAddsDoesNot) {
    const AttributeId hits = definitions.attributes.add({"Hits", vitals});
    const EffectId bleed = definitions.effects.add({.name = "Bleed",
                                                    .duration = forever,
                                                    .period = 100ms,
                                                    .execute_on_apply = false,
                                                    .stacking = Stacking{}});
    behaviours.executions[bleed] = [&](Execution& run) { run.modify(mana, Operation::add, -5); };
    behaviours.attributes[mana].after_execute = [&](Execution& run, float /*magnitude*/) {
        run.modify(hits, Operation::add, 1);
    };
    for (int stack = 0; stack < 3; ++stack) {
        authority().apply(bleed, hero, hero);
    }
    match().run_for(100ms);
    EXPECT_EQ(authority().attribute(hero, mana), 85);
    EXPECT_EQ(authority().attribute(hero, hits), 1);
}

TEST_F(Code, ACustomMagnitudeIsPartOfTheCostCheck) {
    definitions.effects[cost].modifiers = {{mana, Operation::add, -1, CustomCalculation{}}};
    behaviours.magnitudes[{cost, 0}] = [](const EffectContext& effect) {
        return 20 * effect.level();
    };
    definitions.actors[hero].level = 3;
    const AbilityId spark = add_ability({.cost = cost});
    EXPECT_TRUE(owner().activate(hero, spark));
    EXPECT_EQ(owner().attribute(hero, mana), 40);
    EXPECT_FALSE(owner().activate(hero, spark));
}

TEST_F(Code, LiveMagnitudesThatFeedEachOtherStopAtDepthTen) {
    const EffectId spiral = definitions.effects.add(
        {.name = "Spiral",
         .duration = forever,
         .modifiers = {{mana, Operation::add, 1, CapturedAttribute{mana}}}});
    authority().apply(spiral, hero, hero);
    EXPECT_EQ(authority().attribute(hero, mana), 1200);
    match().run_for(30ms);
    EXPECT_EQ(owner().attribute(hero, mana), 1200);
}

TEST_F(Code, OfTwoEffectsThatInhibitEachOtherTheOlderWinsEverywhere) {
    definitions.effects[glow].ongoing.blocking = {stunned};
    definitions.effects[stun].ongoing.blocking = {glowing};
    authority().apply(cost, hero, hero);
    authority().apply(stun, hero, hero);
    authority().apply(glow, hero, hero);
    match().run_for(30ms);
    for (const MachineId machine : {server, first_client, second_client}) {
        EXPECT_TRUE(match().on(machine).has_tag(hero, stunned));
        EXPECT_FALSE(match().on(machine).has_tag(hero, glowing));
    }
}

TEST_F(Code, AnEffectMayEndTheAbilityThatAppliesIt) {
    bool went_on = false;
    const AbilityId victim = add_ability({.tags = {flash}}, [&](Ability& self) -> Coroutine {
        self.apply(stun, hero);
        went_on = self.has_ended();
        co_await self.delay(1s);
    });
    add_ability({.owned_tags = {glowing},
                 .cancels = {flash},
                 .triggers = {{Trigger::Kind::tag_added, stunned}}});
    owner().press(hero, victim);
    EXPECT_TRUE(went_on);
    match().run_for(100ms);
    EXPECT_EQ(match().count(first_client, EventKind::ability_cancelled), 1);
    EXPECT_FALSE(authority().is_active(hero, victim));
}

TEST_F(Code, AbilitiesThatStartEachOtherAreRefusedAtDepthTwenty) {
    AbilityId redundant_send{};
    redundant_send = add_ability(
        {.policy = ExecutionPolicy::local_only, .instancing = Instancing::per_execution},
        [&](Ability& self) -> Coroutine {
            self.activate(redundant_send);
            co_return;
        });
    owner().press(hero, redundant_send);
    EXPECT_EQ(match().count(first_client, EventKind::ability_activated), 20);
    EXPECT_EQ(match().events_of(first_client, EventKind::ability_refused).at(0).reason,
              index_of(Refusal::nested_too_deep));
}

TEST_F(Code, ABatchIsOneMessageUnlessSomethingElseComesBetween) {
    const auto shoot = [&](bool syncs) {
        return add_ability({.batches = true}, [syncs](Ability& self) -> Coroutine {
            if (syncs) {
                co_await self.net_sync();
            }
            co_await self.target_data({});
        });
    };
    const AbilityId whole = shoot(false);
    const AbilityId broken = shoot(true);
    std::vector<std::size_t> types;
    match().lets_message_pass = [&](MachineId to, const Message& message) {
        if (to == server) {
            types.push_back(message.index());
        }
        return true;
    };
    owner().press(hero, whole);
    owner().press(hero, broken);
    match().run_for(100ms);
    const std::size_t signal = Message(ActivationSignal{}).index();
    EXPECT_THAT(types,
                ElementsAre(Message(BatchedActivation{}).index(), Message(TryActivate{}).index(),
                            signal, signal, Message(EndActivation{}).index()));
    EXPECT_EQ(match().count(server, EventKind::ability_ended), 2);
}

} // namespace
} // namespace laglab::test
