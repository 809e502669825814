// What the loader, the checks and the link index for speed must give the answers of a plain search.
#include "core/base/random.hpp"
#include "sim/base/text/words.hpp"
#include "sim/load/load.hpp"
#include "sim/run/fault_matcher.hpp"
#include "tests/support/watched.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

sim::Scenario load_sealed(std::map<std::string, std::string> texts) {
    return sim::load_scenario("main.yaml", {}, {.texts = std::move(texts), .is_sealed = true});
}

TEST(LargeInputs, AMisspeltTagGetsTheSpellingThatAPlainSearchFinds) {
    Random random({1});
    const auto name = [&] {
        std::string text;
        for (std::uint64_t letters = 6 + (random.next() % 3); letters > 0; --letters) {
            text += static_cast<char>('a' + (random.next() % 4));
        }
        return text;
    };
    std::vector<std::string> granted(60);
    std::ranges::generate(granted, name);
    const sim::Words choices(granted.begin(), granted.end());
    std::string text = "tags: [" + sim::join(choices, ", ") + "]\nabilities:\n";
    std::vector<testing::Matcher<std::string>> expected;
    for (int ability = 0; ability < 200; ++ability) {
        const std::string asked = name();
        text += "  A" + std::to_string(ability) + ": {requires: [" + asked + "]}\n";
        if (const auto meant = sim::nearest_spelling(asked, choices, 2); meant && meant != asked) {
            expected.emplace_back(testing::EndsWith(sim::quote(asked) + "; did you mean " +
                                                    sim::quote(*meant) + "?"));
        }
    }
    EXPECT_GT(expected.size(), 20U);
    EXPECT_THAT(load_sealed({{"main.yaml", text}}).warnings, testing::ElementsAreArray(expected));
}

TEST(LargeInputs, ANameMayBeDefinedAgainOnceAnOverrideHasReplacedItsSet) {
    const sim::Scenario scenario = load_sealed({
        {"main.yaml", "include: [a.yaml, b.yaml, c.yaml]\nattributes: {Set: {Mana: 3}}"},
        {"a.yaml", "attributes: {Set: {Mana: 1}}"},
        {"b.yaml", "attributes: {Set: {Health: 2}}"},
        {"c.yaml", "override: {attributes: {Set: }}"},
    });
    ASSERT_EQ(scenario.definitions.attributes.size(), 1U);
    EXPECT_EQ(scenario.definitions.attributes[AttributeId{0}].initial, 3);
}

TEST(LargeInputs, ASweepParsesItsFilesOnce) {
    sim::FileCache files = sim::parsing_once(
        {.texts = {{"main.yaml", "include: [a.yaml]\nplayers: {p1: {attributes: b.csv}}"},
                   {"a.yaml", "attributes: {Set: {Mana: 1}}"},
                   {"b.csv", "---,BaseValue,MinValue,MaxValue\nSet.Mana,7,0,9\n"}},
         .is_sealed = true});
    std::ignore = sim::load_scenario("main.yaml", {.settings = {"attributes.Set.Mana=4"}}, files);
    for (auto& [path, text] : files.texts) {
        text = "{ it would be an error to parse this";
    }
    const sim::Scenario cell =
        sim::load_scenario("main.yaml", {.settings = {"attributes.Set.Mana=5"}}, files);
    EXPECT_EQ(cell.definitions.attributes[AttributeId{0}].initial, 5);
    EXPECT_EQ(cell.definitions.actors[ActorId{0}].initial_values.at(0).value, 7);
    const sim::Scenario next = sim::load_scenario("main.yaml", {.settings = {"seed=2"}}, files);
    EXPECT_EQ(next.definitions.attributes[AttributeId{0}].initial, 1);
}

TEST(LargeInputs, EachOfManyExpectationsSeesTheValueOfItsOwnTime) {
    const sim::Scenario scenario = load_sealed({{"main.yaml", R"(
attributes: {Set: {Mana: 100}}
effects: {Cost: {modifiers: [{attribute: Mana, add: -1}]}}
players: {p1: {}}
script: [{at: 1s, by: server, apply: Cost, to: p1, every: 1s, times: 3}]
expect:
  - {view: server, actor: p1, attribute: Mana, is: 97}
  - {view: server, actor: p1, attribute: Mana, at: 2500ms, is: 98}
  - {view: server, actor: p1, attribute: Mana, at: 2s, is: 98}
  - {view: server, actor: p1, attribute: Mana, at: 0s, is: 100}
  - {view: server, actor: p1, attribute: Mana, between: [1100ms, 1200ms], min: 99, max: 99}
  - {view: server, actor: p1, attribute: Mana, sequence: [100, 99, 98, 97]}
  - {view: server, actor: p1, attribute: Mana, between: [1100ms, 1200ms], min: 100}
)"}});
    const sim::Result result = Watched(scenario, 1).result;
    ASSERT_EQ(result.failures.size(), 1U);
    EXPECT_EQ(result.failures.front().place.line, 13U);
}

TEST(LargeInputs, EachFaultCountsPacketsFromItsOwnStart) {
    const auto kinds = net::MessageKinds().set();
    const std::vector<sim::FaultRule> rules{
        {.kinds = kinds, .after = Time{2}, .nth = 2, .times = 2},
        {.kinds = kinds, .nth = 4},
        {.kinds = kinds, .actor = ActorId{1}},
        {.kinds = kinds, .times = UINT64_MAX, .until = Time{2}}};
    sim::FaultMatcher matcher(rules, {}, {});
    const std::vector<net::PacketItem> two_messages(2);
    const std::vector<std::set<std::uint32_t>> expected{{3}, {3}, {}, {0, 1}, {0}, {}};
    for (std::size_t packet = 0; packet < expected.size(); ++packet) {
        EXPECT_EQ(matcher.match(Time(packet), two_messages), expected[packet]) << packet;
    }
}

} // namespace
} // namespace laglab::test
