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
                EXPECT_EQ(load_text(block.text).is_kit ? "" : failures_of(block.text), "");
            }
        }
    }
    EXPECT_GT(examples, 5);
}

} // namespace
} // namespace laglab::test
