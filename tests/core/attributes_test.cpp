#include "tests/support/game.hpp"

namespace laglab::test {
namespace {

using enum Operation;

class Attributes : public Game {
public:
    // The values of an attribute after each modifier in turn.
    std::vector<float> after_each(float base, std::optional<Duration> duration,
                                  const std::vector<std::pair<Operation, float>>& modifiers) {
        Definitions own = definitions;
        own.attributes[mana].initial = base;
        std::vector<EffectId> effects;
        effects.reserve(modifiers.size());
        for (const auto& [operation, magnitude] : modifiers) {
            effects.push_back(own.effects.add({.name = std::to_string(effects.size()),
                                               .duration = duration,
                                               .modifiers = {{mana, operation, magnitude}}}));
        }
        Match own_match(own, behaviours);
        std::vector<float> values;
        for (const EffectId effect : effects) {
            own_match.on(server).apply(effect, hero, hero);
            values.push_back(own_match.on(server).attribute(hero, mana));
        }
        return values;
    }

    float lasting(float base, const std::vector<std::pair<Operation, float>>& modifiers) {
        return after_each(base, forever, modifiers).back();
    }
};

auto are_about(const std::vector<float>& values) {
    return testing::Pointwise(testing::FloatNear(0.001F), values);
}

TEST_F(Attributes, LastingMultipliersAddUp) {
    EXPECT_FLOAT_EQ(lasting(100, {{multiply, 1.5F}, {multiply, 1.5F}}), 200);
    EXPECT_FLOAT_EQ(lasting(100, {{multiply, 0.5F}, {multiply, 0.5F}}), 0);
    EXPECT_FLOAT_EQ(lasting(100, {{multiply, 1.1F}, {multiply, 0.5F}}), 60);
    EXPECT_FLOAT_EQ(lasting(100, {{multiply, 5}, {multiply, 5}}), 900);
}

TEST_F(Attributes, EveryOperationHasItsPlaceInTheFormula) {
    EXPECT_FLOAT_EQ(
        lasting(100, {{add_final, 5}, {compound, 1.1F}, {divide, 2}, {multiply, 1.5F}, {add, 20}}),
        104);
    EXPECT_FLOAT_EQ(lasting(100, {{compound, 1.5F}, {compound, 1.5F}}), 225);
    EXPECT_FLOAT_EQ(lasting(100, {{divide, 0.5F}, {divide, 0.5F}}), 100);
}

TEST_F(Attributes, TheOldestOverrideWins) {
    EXPECT_THAT(after_each(100, forever, {{add, 1}, {override, 7}, {override, 9}, {add, 1}}),
                ElementsAre(101, 7, 7, 7));
}

TEST_F(Attributes, InstantModifiersChangeTheBaseOneByOne) {
    EXPECT_THAT(after_each(1, {}, {{add, 4}, {multiply, 5}, {multiply, 0.34F}, {override, 42}}),
                are_about({5, 25, 8.5F, 42}));
    EXPECT_THAT(after_each(1, forever, {{add, 4}, {multiply, 5}, {multiply, 0.34F}}),
                are_about({5, 25, 21.7F}));
}

TEST_F(Attributes, OverflowStaysFinite) {
    EXPECT_THAT(after_each(3e38F, {}, {{multiply, 3e38F}, {multiply, 0}}),
                ElementsAre(std::numeric_limits<float>::max(), 0));
}

TEST_F(Attributes, ALastingEffectLeavesTheBaseAndExpires) {
    const EffectId boost = definitions.effects.add(
        {.name = "Boost", .duration = 100ms, .modifiers = {{mana, add, 50}}});
    authority().apply(boost, hero, hero);
    match().run_for(90ms);
    EXPECT_EQ(authority().attribute(hero, mana), 150);
    EXPECT_EQ(authority().base_attribute(hero, mana), 100);
    match().step();
    EXPECT_EQ(authority().attribute(hero, mana), 100);
}

TEST_F(Attributes, AListenerHearsEachChangeUntilItRemovesItself) {
    std::vector<std::pair<float, float>> heard;
    ListenerId listener{};
    listener = authority().add_listener(hero, mana, [&](const AttributeChange& change) {
        heard.emplace_back(change.before, change.after);
        if (heard.size() == 1) {
            authority().apply(cost, hero, hero);
        } else {
            authority().remove_listener(listener);
        }
    });
    authority().apply(cost, hero, bystander);
    authority().apply(cost, hero, hero);
    authority().apply(cost, hero, hero);
    EXPECT_THAT(heard, ElementsAre(std::pair(100, 90), std::pair(90, 80)));
    EXPECT_EQ(authority().attribute(hero, mana), 70);
}

TEST_F(Attributes, AnActorWithoutTheSetIsUntouched) {
    definitions.actors[hero].sets.emplace();
    authority().apply(cost, hero, hero);
    EXPECT_THAT(match().events_of(server, EventKind::attribute_changed), IsEmpty());
    EXPECT_EQ(authority().attribute(hero, mana), 0);
}

using Tags = Game;

TEST_F(Tags, AChildSatisfiesItsParentButNotTheReverse) {
    const TagId status = definitions.add_tag("Status");
    const TagId deeper = definitions.add_tag("Status.Stunned.Hard");
    authority().apply(stun, hero, hero);
    EXPECT_TRUE(authority().has_tag(hero, status));
    EXPECT_FALSE(authority().has_tag(hero, deeper));
    EXPECT_FALSE(authority().has_tag(hero, glowing));
}

TEST_F(Tags, AreCountedAndNeverGoBelowZero) {
    std::vector<bool> present;
    const AbilityId count = add_ability({}, [&](Ability& self) -> Coroutine {
        for (const int change : {1, 1, -1, -1, -1, 1}) {
            change > 0 ? self.add_loose_tag(glowing) : self.remove_loose_tag(glowing);
            present.push_back(self.has_tag(glowing, hero));
        }
        co_return;
    });
    owner().press(hero, count);
    EXPECT_THAT(present, ElementsAre(true, true, true, false, false, true));
}

} // namespace
} // namespace laglab::test
