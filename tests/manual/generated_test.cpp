#include "tests/manual/generated.hpp"
#include "tests/manual/pages.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>

namespace laglab::test {
namespace {

// Takes each region that the page has out of `unused`.
std::string with_regions_renewed(const std::string& page, Regions& unused) {
    constexpr std::string_view opening = "<!-- generated: ";
    std::istringstream lines(page);
    std::string renewed;
    bool is_inside = false;
    for (std::string line; std::getline(lines, line);) {
        is_inside = is_inside && line != "<!-- end -->";
        renewed += is_inside ? "" : line + "\n";
        if (line.starts_with(opening)) {
            const auto region =
                unused.extract(line.substr(opening.size(), line.rfind(" -->") - opening.size()));
            if (is_inside || region.empty()) {
                throw std::runtime_error(line + " is unknown, used twice, or inside a region");
            }
            renewed += region.mapped();
            is_inside = true;
        }
    }
    if (is_inside) {
        throw std::runtime_error("a generated region has no <!-- end -->");
    }
    return renewed;
}

TEST(Generated, RegionsOfTheManualAreUpToDate) {
    Regions unused;
    for (const auto& make : region_makers()) {
        unused.merge(make());
    }
    for (const std::string& page : manual_pages()) {
        SCOPED_TRACE(page);
        const std::string text = sim::read_file(project_path(page));
        const std::string renewed = with_regions_renewed(text, unused);
        if (std::getenv("LAGLAB_WRITE_DOCS") == nullptr) {
            EXPECT_EQ(text, renewed) << "run tools/dev docs";
        } else if (text != renewed) {
            std::ofstream(project_path(page), std::ios::binary) << renewed;
        }
    }
    for (const auto& [name, text] : unused) {
        ADD_FAILURE() << "no page has <!-- generated: " << name << " -->";
    }
}

} // namespace
} // namespace laglab::test
