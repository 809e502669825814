// The HTML report, in headless Chromium.
#include "sim/base/files/files.hpp"
#include "tests/support/program.hpp"
#include "tools/browser/browser.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace laglab::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

// Its names are meant to break out of the page.
constexpr std::string_view casting =
    R"(name: </script><img src=x onerror="window.injected=1"> RUN_DATA
attributes: {Vitals: {<b>Mana</b>: 1000000}}
effects:
  Cost: {modifiers: [{attribute: <b>Mana</b>, add: -10}]}
  Stun: {duration: 200ms, grants_tags: [Stunned]}
abilities:
  Spark: {cost: Cost}
  <!--<script>: {cost: Cost, blocked_by: Stunned, script: commit() add_loose_tag("Casting")}
players: {<img src=x>: {abilities: [Spark, <!--<script>]}}
network: {rtt: 200ms}
script:
  - {at: 0, by: <img src=x>, tap: Spark, every: 100ms, times: 3}
  - {at: 2950ms, by: server, apply: Stun, to: <img src=x>}
  - {at: 3s, by: <img src=x>, tap: <!--<script>}
duration: 6s
)";

class ReportPage : public testing::Test {
public:
    void SetUp() override {
        if (!sim::is_file(browser::program)) {
            GTEST_SKIP() << "these need " << browser::program << ", which tools/dev test installs";
        }
    }

    static nlohmann::json read_report(const std::vector<std::string>& options) {
        TempFolder folder;
        std::vector<std::string> command{"run", folder.write("a.yaml", casting), "--report",
                                         folder.path() + "/a.html"};
        command.insert(command.end(), options.begin(), options.end());
        EXPECT_EQ(Program(command).finish(), 1);
        browser::Browser chromium(folder.path() + "/profile");
        browser::Tab tab(chromium, "file://" + folder.path() + "/a.html");
        tab.await("document.querySelector('.row') && document.readyState === 'complete'");
        return tab.evaluate("{" + sim::read_file(project_path("tests/sim/report/reader.js")) + "}");
    }

    static std::vector<std::string> texts(const nlohmann::json& list) { return list; }
};

TEST_F(ReportPage, ZoomsFiltersAndGoesToAFindingWithEveryNameAsText) {
    nlohmann::json seen = read_report({});
    EXPECT_EQ(seen["name"], R"(</script><img src=x onerror="window.injected=1"> RUN_DATA)");
    EXPECT_EQ(seen["verdict"], "FAIL");
    EXPECT_THAT(texts(seen["quantities"]), ElementsAre("<img src=x>: <b>Mana</b>"));
    EXPECT_EQ(seen["injected"], 0);
    EXPECT_EQ(seen["fetched"], 0);
    EXPECT_EQ(seen["figures"], 4);
    EXPECT_EQ(seen["plotted"], true);

    EXPECT_THAT(texts(seen["searched"]),
                ElementsAre("hears that the server REJECTED <!--<script> (key 4)"));
    EXPECT_GT(seen["withoutAbilities"], 0);
    EXPECT_LT(seen["withoutAbilities"], seen["events"]);
    EXPECT_EQ(seen["span"], "0ms to 6s");
    EXPECT_NE(seen["zoomed"], seen["span"]);
    EXPECT_EQ(seen["fitted"], seen["span"]);

    EXPECT_EQ(seen["note"], "error: loose-tag");
    EXPECT_EQ(seen["spanAtNote"], "2.54s to 3.74s");
    EXPECT_THAT(texts(seen["rowsAtNote"]), Contains(HasSubstr("REJECTED")));
    EXPECT_EQ(seen["followed"], "Only key 4 \u00d7");
    EXPECT_THAT(texts(seen["keyRows"]),
                testing::AllOf(Contains(HasSubstr("(UNDO)")),
                               testing::Each(testing::Not(HasSubstr("Spark")))));
}

TEST_F(ReportPage, DoesTheSameAtAHundredThousandEventsWithOnlyTheRowsInSight) {
    nlohmann::json seen = read_report(
        {"--set", "script.0.at=10s", "--set", "script.0.times=7500", "--set", "duration=800s"});
    EXPECT_GT(seen["events"], 100'000);
    EXPECT_LT(seen["rows"], 50);
    EXPECT_EQ(seen["plotted"], true);
    EXPECT_EQ(seen["spanAtNote"], "2.54s to 3.74s");
    EXPECT_EQ(seen["followed"], "Only key 1 \u00d7");
}

} // namespace
} // namespace laglab::test
