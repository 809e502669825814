#include "tests/manual/pages.hpp"

#include <gtest/gtest.h>

namespace laglab::test {
namespace {

TEST(Manual, EveryYamlExampleLoadsAndEveryScenarioAmongThemPasses) {
    int examples = 0;
    for (const std::string& page : manual_pages()) {
        for (const CodeBlock& block : code_blocks_in(page)) {
            if (block.language == "yaml") {
                SCOPED_TRACE(page + "\n" + block.text);
                ++examples;
                // An example of players or links alone has nothing to play.
                const sim::Scenario scenario = load_text(block.text);
                if (!scenario.steps.empty() || !scenario.bots.empty() ||
                    scenario.expectation_count() > 0) {
                    EXPECT_EQ(failures_of(block.text), "");
                }
            }
        }
    }
    EXPECT_GT(examples, 5);
}

} // namespace
} // namespace laglab::test
