#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

// On p1, Mana is 100, then 90 from the frame at 116.7 ms. At 333.3 ms it dips to 80 within a frame.
std::string expecting(std::string_view expectation) {
    return R"(attributes: {Vitals: {Mana: 100}}
effects: {Cost: {modifiers: [{attribute: Mana, add: -10}]}}
abilities: {Spark: {cost: Cost, blocked_by: [Status.Stunned]}}
players: {p1: {abilities: [Spark]}}
network: {rtt: 200ms}
script: [{at: 110ms, by: p1, tap: Spark}]
expect:
  - )" + std::string(expectation);
}

// "expected / observed", or nothing if it held.
std::string verdict_on(std::string_view test, std::string_view subject = "attribute: Mana") {
    const sim::Result result =
        run_text(expecting("{view: p1, " + std::string(subject) + ", " + std::string(test) + "}"));
    EXPECT_EQ(result.passed(), result.failures.empty());
    return result.passed() ? "" : result.failures[0].expected + " / " + result.failures[0].observed;
}

TEST(Expectations, IsReadsTheLastFrameAtOrBeforeItsTime) {
    EXPECT_EQ(verdict_on("is: 90"), "");
    EXPECT_EQ(verdict_on("is: 90.0009"), "");
    EXPECT_EQ(verdict_on("is: 90.01"), "90.01 at the end / 90");
    EXPECT_EQ(verdict_on("is: 92, within: 2"), "");
    EXPECT_EQ(verdict_on("at: 116ms, is: 100"), "");
    EXPECT_EQ(verdict_on("at: 117ms, is: 100"), "100 at 117ms / 90");
    EXPECT_EQ(verdict_on("is: true", "tag: Status"), "true at the end / false");
}

TEST(Expectations, BoundsSeeOnlyTheEndsOfFrames) {
    EXPECT_EQ(verdict_on("min: 90, max: 100"), "");
    EXPECT_EQ(verdict_on("min: 95"), "at least 95 / 90 at 116.7ms");
    EXPECT_EQ(verdict_on("min: 95, between: [0, 116ms]"), "");
    EXPECT_EQ(verdict_on("max: 90, between: [110ms, 1s]"), "");
    EXPECT_EQ(verdict_on("max: 90, between: [100ms, 1s]"),
              "at most 90 between 100ms and 1s / 100 at 100ms");
    EXPECT_NE(verdict_on("max: 90, between: [101ms, 102ms]"), "");
}

TEST(Expectations, ASequenceMustMatchFromEndToEnd) {
    EXPECT_EQ(verdict_on("sequence: [100, 90]"), "");
    EXPECT_EQ(verdict_on("sequence: [100]"), "[100] / [100, 90]");
    EXPECT_EQ(verdict_on("sequence: [100, 90, 80]"), "[100, 90, 80] / [100, 90]");
    EXPECT_EQ(verdict_on("notified: [90, 80, 90]"), "");
    EXPECT_EQ(verdict_on("notified: [90]"), "[90] / [90, 80, 90]");
    EXPECT_EQ(verdict_on("sequence: [ended, activated]", "ability: Spark"),
              "[ended, activated] / [activated, ended]");
}

TEST(Expectations, ACountIsExactOrARange) {
    const auto on_spark = [](std::string_view test) { return verdict_on(test, "ability: Spark"); };
    EXPECT_EQ(on_spark("event: activated"), "");
    EXPECT_EQ(on_spark("event: rejected"), "rejected at least 1 time / rejected 0 times");
    EXPECT_EQ(on_spark("event: ended, count: 0"), "ended 0 times / ended 1 time");
    EXPECT_EQ(on_spark("event: ended, count: {min: 2, max: 3}"),
              "ended 2 to 3 times / ended 1 time");
    EXPECT_EQ(on_spark("event: ended, count: 0, between: [200ms, 1s]"), "");
}

TEST(Expectations, AnExtraEventIsInASequenceOnlyIfTheSequenceNamesIt) {
    EXPECT_EQ(verdict_on("sequence: [activated, ended]", "ability: Spark"), "");
    EXPECT_EQ(verdict_on("sequence: [activated, confirmed, ended]", "ability: Spark"),
              "[activated, confirmed, ended] / [activated, ended, confirmed]");
}

TEST(Expectations, TrafficCountsOneDirectionOfOneLink) {
    EXPECT_EQ(verdict_on("between: [0, 110ms], bytes: 0", "traffic: up"), "");
    EXPECT_EQ(verdict_on("between: [0, 120ms], bytes: 0", "traffic: down"), "");
    EXPECT_THAT(verdict_on("between: [0, 120ms], bytes: 0", "traffic: up"),
                testing::MatchesRegex("0 bytes between 0ms and 120ms / [1-9][0-9] bytes"));
}

TEST(Expectations, ARefusalCountsOnlyForItsOwnReason) {
    const auto holds = [](const std::string& filter) {
        return run_text(expecting("{view: p1, ability: Spark, event: refused, " + filter + "}"),
                        {.settings = {"attributes.Vitals.Mana=0"}})
            .passed();
    };
    EXPECT_TRUE(holds("reason: cost"));
    EXPECT_FALSE(holds("reason: cooldown"));
    EXPECT_FALSE(holds("because: Status"));
}

TEST(Expectations, AFindingThatNeverComesIsAFailure) {
    EXPECT_FALSE(run_text(expecting("{finding: double-cue}")).passed());
    EXPECT_TRUE(run_text(expecting("{finding: double-cue, count: 0}")).passed());
}

TEST(Expectations, AFailureShowsWhatLedThereOnEachMachine) {
    EXPECT_THAT(failures_of(expecting("{view: server, attribute: Mana, min: 95}")),
                testing::HasSubstr(R"(test.yaml:8: attribute Mana of p1, as the server sees it
    expected  at least 95
    observed  90 at 233.3ms
    on server, up to 233.3ms:
      233.3ms  accepts and starts p1's Spark (key 1)
      233.3ms  applies Cost to p1
      233.3ms  p1's Mana is now 90
      233.3ms  p1's Spark ends
    on p1, up to 233.3ms:
      116.7ms  presses Spark
      116.7ms  starts Spark without waiting for the server (key 1)
)"));
}

} // namespace
} // namespace laglab::test
