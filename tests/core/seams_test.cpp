#include "core/base/ring.hpp"
#include "core/effects/client_effects.hpp"

#include <gtest/gtest.h>

namespace laglab::test {
namespace {

template <class Holder>
concept CanWriteState = requires(Holder& actor) { actor.state().avatar.is_dead = true; };
template <class Holder>
concept CanMakeAuthority = requires(Holder& actor) { actor.state({}); };
template <class Holder>
concept CanWriteWithAuthority =
    requires(Holder& actor, core::Authority given) { actor.state(given).avatar.is_dead = true; };

static_assert(!CanWriteState<core::Actor>);
static_assert(!CanMakeAuthority<core::Actor> && !std::is_default_constructible_v<core::Authority>);
static_assert(CanWriteWithAuthority<core::Actor>);

TEST(Assertions, ABrokenInvariantEndsTheProgramAndSaysWhere) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    Ring<int> ring;
    ring.extend() = 1;
    ring.pop_front();
    EXPECT_DEATH(ring.pop_front(), "ring.hpp:[0-9]+: a bug in laglab: expected index < size_");
}

const core::Acknowledgement& acknowledgement_with(std::initializer_list<Fix> chosen) {
    Fixes fixes;
    for (const Fix fix : chosen) {
        fixes.add(fix);
    }
    return core::Acknowledgement::chosen_by(fixes);
}

TEST(Acknowledgement, TheRingOverwritesASlotAndTheWatermarkLeavesTheRingAlone) {
    core::ProcessedKeys state;
    EXPECT_TRUE(acknowledgement_with({}).note_processed(state, {1}));
    EXPECT_FALSE(acknowledgement_with({}).note_processed(state, {1}));
    EXPECT_TRUE(acknowledgement_with({}).note_processed(state, {33}));
    EXPECT_FALSE(state.watermark.key);
    EXPECT_TRUE(acknowledgement_with({Fix::atomic_reconcile}).note_processed(state, {65}));
    EXPECT_EQ(state.ring[1].key.number, 33);
    EXPECT_EQ(state.watermark.key.number, 65);
}

TEST(Acknowledgement, TimerWindowsGoOnTopOfEither) {
    const std::vector<PredictionKey> unopened{{7}};
    const auto runs = [&] {
        return std::vector<core::Acknowledgement::Run>{{{4, MachineId{1}}, 2, unopened}};
    };
    core::ProcessedKeys state;
    EXPECT_FALSE(acknowledgement_with({}).note_runs(state, 4, runs));
    EXPECT_TRUE(acknowledgement_with({Fix::timer_windows}).note_runs(state, 4, runs));
    EXPECT_EQ(state.timers, (TimerProgress{4, {{4, 2}}}));
    EXPECT_TRUE(state.watermark.unopened.empty());
    EXPECT_TRUE(acknowledgement_with({Fix::timer_windows, Fix::atomic_reconcile})
                    .note_runs(state, 4, runs));
    EXPECT_EQ(state.watermark.unopened, unopened);
}

} // namespace
} // namespace laglab::test
