// A scenario with an ability in C++, as a GoogleTest test.
#include <laglab/core/coroutine.hpp>
#include <laglab/sim/simulation.hpp>

#include <gtest/gtest.h>

namespace {

using namespace laglab;
using namespace std::chrono_literals;

// The release opens a prediction window, so the player need not wait for the server.
BodyFactory charge(TagId blast) {
    return coroutine_body([blast](Ability& self) -> Coroutine {
        co_await self.input_release();
        if (self.commit()) {
            self.cue(blast);
        }
    });
}

// A timer opens none.
BodyFactory charge_on_a_timer(TagId blast) {
    return coroutine_body([blast](Ability& self) -> Coroutine {
        co_await self.delay(500ms);
        if (self.commit()) {
            self.cue(blast);
        }
    });
}

sim::Simulation load(BodyFactory (*body)(TagId), const sim::Changes& changes = {}) {
    sim::Simulation simulation("charge.yaml", changes);
    simulation.behaviours().abilities[simulation.ability("Charge")] =
        body(simulation.tag("Cue.Blast"));
    return simulation;
}

TEST(Charge, IsPredicted) {
    const sim::Verdict verdict = load(charge).run();
    EXPECT_TRUE(verdict.passed) << verdict.report;
}

TEST(Charge, HoldsOnABadNetwork) {
    sim::Simulation simulation = load(charge, {.net = "bad"});
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const sim::Verdict verdict = simulation.run(seed);
        EXPECT_TRUE(verdict.passed) << verdict.report;
    }
}

TEST(Charge, OnATimerIsCaught) {
    const sim::Verdict verdict = load(charge_on_a_timer).run();
    EXPECT_FALSE(verdict.passed);
    ASSERT_FALSE(verdict.findings.empty());
    EXPECT_EQ(verdict.findings.front().kind, "outside-window");
}

} // namespace
