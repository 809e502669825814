// The public face of laglab::sim. examples/scenario-test shows its everyday use.
#include "tests/support/files.hpp"

#include <laglab/core/coroutine.hpp>
#include <laglab/sim/simulation.hpp>

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

class Embedding : public testing::Test {
public:
    TempFolder folder;
    const std::string file = folder.write("game.yaml", R"(seed: 5
attributes: {Vitals: {Mana: 100}}
effects: {Cost: {modifiers: [{attribute: Mana, add: -10}]}}
abilities: {Cast: {cost: Cost, script: commit()}}
players: {p1: {abilities: [Cast]}}
script: [{at: 0, by: p1, tap: Cast}]
expect: [{view: p1, attribute: Mana, is: 90}])");
};

TEST_F(Embedding, GivesTheVerdictOfRun) {
    const sim::Scenario scenario = sim::load_scenario(file, {.net = "bad"});
    const sim::Verdict verdict = sim::Simulation(file, {.net = "bad"}).run();
    EXPECT_TRUE(verdict.passed);
    EXPECT_EQ(verdict.seed, 5);
    EXPECT_EQ(verdict.digest, sim::Runner(scenario).run(5).digest);
}

TEST_F(Embedding, AFailureHasItsPlaceAndItsWatcherSeesOneRun) {
    struct Counter final : EventSink {
        int presses = 0;
        void on_event(const Event& event) override {
            presses += event.kind == EventKind::input_pressed ? 1 : 0;
        }
    } counter;
    sim::Simulation simulation(file, {.set = {"effects.Cost.modifiers.0.add=-25"}});
    const sim::Verdict verdict = simulation.run(9, &counter);
    EXPECT_FALSE(verdict.passed);
    EXPECT_EQ(counter.presses, 1);
    ASSERT_EQ(verdict.failures.size(), 1);
    EXPECT_EQ(verdict.failures[0].place, file + ":7");
    EXPECT_EQ(verdict.failures[0].observed, "75");
    EXPECT_THAT(verdict.report, testing::HasSubstr("seed 9"));
}

TEST_F(Embedding, CodeReplacesAScriptAndItsExceptionsPassThrough) {
    sim::Simulation simulation(file);
    BodyFactory& body = simulation.behaviours().abilities[simulation.ability("Cast")];
    const BodyFactory script = body;
    body = coroutine_body([](Ability& self) -> Coroutine {
        co_await self.input_release();
        throw std::domain_error("the game's own");
    });
    EXPECT_THROW(std::ignore = simulation.run(), std::domain_error);
    body = script;
    EXPECT_TRUE(simulation.run().passed);
}

TEST_F(Embedding, AMisspeltNameIsAnErrorWithTheNearestSpelling) {
    const sim::Simulation simulation(file);
    EXPECT_EQ(simulation.attribute("Vitals.Mana"), simulation.attribute("Mana"));
    EXPECT_THAT([&] { return simulation.effect("Cots"); },
                testing::ThrowsMessage<std::runtime_error>(
                    file + ": unknown effect 'Cots'; did you mean 'Cost'?"));
}

} // namespace
} // namespace laglab::test
