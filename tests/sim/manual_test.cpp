#include "sim/loading/files.hpp"
#include "tests/support/files.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

namespace laglab::test {
namespace {

std::vector<std::string> yaml_examples_in(const std::string& page) {
    constexpr std::string_view opening = "```yaml\n";
    const std::string text = sim::read_file(page);
    std::vector<std::string> examples;
    for (std::size_t at = text.find(opening); at != std::string::npos;
         at = text.find(opening, at)) {
        at += opening.size();
        examples.push_back(text.substr(at, text.find("```", at) - at));
    }
    return examples;
}

TEST(Manual, EveryYamlExampleLoadsAndEveryScenarioAmongThemPasses) {
    std::vector<std::string> examples = yaml_examples_in(project_path("README.md"));
    for (const auto& page : std::filesystem::directory_iterator(project_path("docs"))) {
        if (page.path().extension() == ".md") {
            std::ranges::copy(yaml_examples_in(page.path()), std::back_inserter(examples));
        }
    }
    EXPECT_GT(examples.size(), 5);
    for (const std::string& example : examples) {
        SCOPED_TRACE(example);
        if (!load_text(example).is_kit) {
            EXPECT_EQ(failures_of(example), "");
        }
    }
}

} // namespace
} // namespace laglab::test
