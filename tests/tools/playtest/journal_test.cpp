#include "tests/support/files.hpp"
#include "tools/playtest/journal.hpp"

#include <gtest/gtest.h>

namespace laglab::test {
namespace {

TEST(Journal, ShowsAFlickerWhileTheMatchGoesOn) {
    const sim::Scenario scenario =
        sim::load_scenario(project_path("scenarios/pitfalls/flicker.yaml"));
    playtest::Journal journal(scenario);
    sim::Runner(scenario).run(scenario.seed, {.watcher = &journal});
    const playtest::Json findings = journal.findings().at("findings");
    ASSERT_EQ(findings.size(), 1);
    EXPECT_EQ(findings.at(0).at("kind"), "flicker");
}

} // namespace
} // namespace laglab::test
