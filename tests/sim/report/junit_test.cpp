#include "sim/report/junit.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(Junit, AClassIsNamedAfterItsFolderAndFile) {
    for (const auto& [file, name] :
         {std::pair("scenarios/combat/shot.yaml", "scenarios.combat.shot"),
          {"shot.yml", "shot"},
          {"./v1.2/shot.old.yaml", "v1_2.shot_old"},
          {"../game//shot.yaml", "game.shot"},
          {"/game/shot.yaml", "game.shot"}}) {
        EXPECT_THAT(sim::junit_report(std::vector<sim::TestCase>{{file}}),
                    HasSubstr(std::string("classname=\"") + name + "\" file=\"" + file + '"'));
    }
}

TEST(Junit, TheSuiteAndTheRootHaveTheTotalsAndAnErrorHasABody) {
    const std::vector<sim::TestCase> cases{{.file = "a.yaml", .time = 1500ms},
                                           {.file = "b.yaml", .time = 250ms, .error = "broken"}};
    const std::string totals =
        R"( name="laglab" tests="2" failures="0" errors="1" time="1.750000">)";
    EXPECT_THAT(sim::junit_report(cases),
                testing::AllOf(HasSubstr("<testsuites" + totals), HasSubstr("<testsuite" + totals),
                               HasSubstr(R"(<error message="broken">broken</error>)")));
}

} // namespace
} // namespace laglab::test
