#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using testing::HasSubstr;

TEST(ArenaLoading, EachMistakeNamesItsPlaceAndCause) {
    const std::string kit = "include: kit:shooter\nplayers: {p1: , p2: }\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"include: kit:shoter", "1:10: unknown kit 'kit:shoter'; did you mean 'kit:shooter'?"},
        {kit + "override: {weapons: {Rifel: {}}}", "3:22: unknown name to override 'Rifel'"},
        {kit + "override: {weapons: {Rifle: {damag: 1}}}", "3:30: unknown key 'damag'"},
        {"players: {p1: {class: Soldier}}", "1:23: unknown class 'Soldier'"},
        {"classes: {Crowd: {count: 2}}", "1:19: 'count' belongs on the actor"},
        {"players: {p: {count: 300}}", "1:22: expected a whole number from 1 to 256"},
        {"players: {p: {count: 2}, p2: }", "1:26: 'p2' is defined twice"},
        {"players: {p1: {position: [1, 2ft]}}", "1:30: expected centimetres"},
        {"players: {p1: {position: 5}}", "1:26: expected [x, y] or [x, y, z]"},
        {"players: {p1: {body: {height: 10}}}", "1:22: a body needs a radius above 0"},
        {"players: {p1: {respawn_after: 1s}}", "1:16: 'respawn_after' needs a 'death' section"},
        {"arena: {size: [10m, 10m], spawns: [[6m, 0]]}", "1:36: this is outside the arena"},
        {"arena: {boxes: {from: [0, 0], to: [9, 9]}, spawns: [[5, 5]]}", "1:53: this is inside"},
        {"arena: {boxes: {from: [0, 0], to: [0, 9]}}", "1:16: this box is flat"},
        {"weapons: {Gun: {rewind_limit: 3s}}", "1:31: expected at most 2s"},
        {"weapons: {Gun: {spread: -1}}", "1:25: a spread is the full angle"},
        {"effects: {A: {duration: 1s, aura: {radius: 1, effect: A}}}", "1:55: an aura decides"},
        {"montages: {M: {length: 1s, sweeps: {between: [0, 2s]}}}", "1:46: this goes past"},
        {"abilities: {A: {script: spawn('Rocket')}}", "1:31: unknown projectile 'Rocket'"},
        {kit + "script: {at: 0, by: server, move: stop}", "3:29: the server has no input"},
        {kit + "script: {at: 0, by: p1, move: left}", "3:31: expected a direction"},
        {kit + "script: {at: 0, by: p1, cheat: act-for}", "3:9: a step needs 'victim'"},
        {kit + "expect: {view: p2, actor: p1, marker: Rifle, sequence: []}", "write 'view: p1'"},
        {kit + "expect: {view: p1, marker: Rifle, event: shown, killer: p2}",
         "3:49: 'killer' goes"},
    };
    for (const auto& [yaml, message] : cases) {
        EXPECT_THAT(error_of(yaml), HasSubstr(message)) << yaml;
    }
}

TEST(ArenaLoading, AnActorAddsToTheListsOfItsClassesAndWinsOverTheirValues) {
    EXPECT_EQ(failures_of(R"(attributes: {Stats: {Speed: 0, Might: 0, Wit: 0}}
abilities: {Run: , Lift: , Think: }
classes:
  Runner: {abilities: Run, attributes: {Speed: 1, Might: 1, Wit: 1}}
  Lifter: {abilities: Lift, attributes: {Might: 2, Wit: 2}}
players: {p: {count: 2, class: [Runner, Lifter], abilities: Think, attributes: {Wit: 3}}}
script: [{at: 0, by: p, tap: Run}, {at: 0, by: p, tap: Lift}, {at: 0, by: p, tap: Think}]
expect:
  - {view: p1, attribute: Speed, is: 1}
  - {view: p1, attribute: Might, is: 2}
  - {view: p2, attribute: Wit, is: 3}
  - {view: server, actor: p2, ability: Run, event: activated, count: 1}
  - {view: server, actor: p1, ability: Lift, event: activated, count: 1}
  - {view: server, actor: p2, ability: Think, event: activated, count: 1})"),
              "");
}

TEST(ArenaLoading, AnExpectationOnAGroupFailsForTheMemberThatBreaksIt) {
    const sim::Result result = run_text(R"(players: {p: {count: 3}}
script: {at: 0, by: p2, move: [1, 0]}
expect: {view: p, position: x, is: 0})");
    ASSERT_EQ(result.failures.size(), 1);
    EXPECT_EQ(result.failures[0].subject, "position x of p2, as p2 sees it");
}

TEST(ArenaLoading, AnOverrideChangesOnlyWhatItNames) {
    const sim::Scenario scenario = load_text(R"(include: kit:shooter
override:
  weapons: {Rifle: {damage: 99, falloff: {0: 0.25}}}
  attributes: {Vitals: {Health: {default: 50}}})");
    const Definitions& definitions = scenario.definitions;
    const WeaponDefinition& rifle = definitions.weapons[WeaponId{1}];
    EXPECT_EQ(rifle.damage, 99);
    EXPECT_EQ(rifle.weak_spot_factor, 1.5F);
    EXPECT_EQ(rifle.falloff.points.size(), 1);
    EXPECT_EQ(definitions.attributes[AttributeId{1}].initial, 50);
    EXPECT_TRUE(std::holds_alternative<AttributeId>(definitions.attributes[AttributeId{1}].max));
}

TEST(ArenaScripts, QuestionsAnswerAsTheMachineSeesIt) {
    EXPECT_EQ(failures_of(R"(abilities:
  Look:
    policy: local-only
    script: |
      assert(position().x == 100 and position("far")[2] == 900 and aim().y == 1)
      assert(ahead(50).y == 50 and distance("near") == 300 and distance("near", {100, 0}) == 300)
      assert(table.concat(actors_within(500), ",") == "near")
      assert(table.concat(actors_within(600, "far"), ",") == "near,far")
      assert(is_ally("near") and not is_ally("far") and is_alive("far"))
      add_loose_tag("Done")
players: {p1: {abilities: Look, position: [100, 0], team: red}}
npcs: {near: {position: [100, 300], team: red}, far: {position: [100, 900]}}
script: [{at: 0, by: p1, aim: [100, 500]}, {at: 0, by: p1, tap: Look}]
expect: {view: p1, tag: Done, is: true})"),
              "");
}

TEST(ArenaScripts, AFarFetchedTargetIsRefusedAndTheAbilityGoesOn) {
    EXPECT_EQ(failures_of(R"(abilities:
  Blink:
    script: |
      local goals = await(target_data(function() return {{position = {1e30, 0}}} end))
      if is_server() and #goals == 0 then add_replicated_tag("Refused") end
players: {p1: {abilities: Blink}}
script: {at: 0, by: p1, tap: Blink}
expect:
  - {view: server, misconduct: absurd-numbers, event: refused, count: 1}
  - {view: p1, tag: Refused, is: true})"),
              "");
}

} // namespace
} // namespace laglab::test
