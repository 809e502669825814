#include "sim/load/sources/data_file.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ProjectSwitches : public testing::Test {
public:
    TempFolder folder;
    const std::string game =
        folder.write("DefaultGame.ini", R"([/Script/EngineSettings.GeneralProjectSettings]
ProjectName=Example

[/Script/GameplayAbilities.AbilitySystemGlobals]
bUseDebugTargetFromHud=True
GlobalCurveTableName=None
GlobalGameplayCueManagerClass=/Script/GameplayAbilities.GameplayCueManager
PredictTargetGameplayEffects=False
replicateactivationownedtags=false ; in any case
)");
    const std::string engine =
        folder.write("DefaultEngine.ini", R"([/Script/OnlineSubsystemUtils.IpNetDriver]
NetServerMaxTickRate=20
[SystemSettings]
r.Shadow.Virtual.Enable=1
net.MaxRPCPerNetUpdate=4
[ConsoleVariables]
// More cues
# in one update
net.MaxRPCPerNetUpdate=10
AbilitySystem.PredictionKey.StaleKeyBehavior=1
AbilitySystem.Fix.GESimOnlyTags=0
AbilitySystem.DisplayGameplayCues=1
)");

    sim::Scenario load(const std::string& yaml, const sim::Overrides& overrides = {}) {
        return sim::load_scenario(folder.write("test.yaml", "players: {p1: {}}\n" + yaml),
                                  overrides);
    }
};

TEST_F(ProjectSwitches, AreAppliedOnTopOfTheVersionAndLeaveTheNetworkAlone) {
    const sim::Scenario scenario = load("include: [DefaultGame.ini, DefaultEngine.ini]\nrules: "
                                        "{engine: 5.4}\nnetwork: {rtt: 80ms}");
    const Rules& rules = scenario.definitions.rules;
    EXPECT_FALSE(rules.predicts_effects_on_targets);
    EXPECT_FALSE(rules.replicates_owned_tags);
    EXPECT_EQ(rules.multicasts_max, 10);
    EXPECT_EQ(rules.stale_keys, StaleKeys::reject);
    EXPECT_TRUE(rules.echoes_effect_tags);
    EXPECT_FALSE(rules.predicts_stacks);
    EXPECT_EQ(scenario.server_clock.rate, 20);
    EXPECT_EQ(scenario.clients.at(0).link.up.delay, std::chrono::milliseconds(40));
    EXPECT_THAT(scenario.warnings, testing::IsEmpty());
}

TEST_F(ProjectSwitches, YieldToTheScenarioUnlessTheyComeFromAnOption) {
    const auto cap = [&](const std::string& yaml, const sim::Overrides& overrides = {}) {
        return load(yaml, overrides).definitions.rules.multicasts_max;
    };
    const std::string own = "rules: {multicast_cap: 3}\n";
    EXPECT_EQ(cap("network: DefaultEngine.ini"), 10);
    EXPECT_EQ(cap(own + "network: DefaultEngine.ini"), 3);
    EXPECT_EQ(cap(own + "include: [DefaultEngine.ini]"), 3);
    EXPECT_EQ(cap(own, {.net = engine}), 10);
}

TEST_F(ProjectSwitches, ThatAreNotAppliedAreNamedAtTheirLine) {
    folder.write("Other.ini", R"([ConsoleVariables]
AbilitySystem.Fix.AllowPredictiveGEFlags=1
AbilitySystem.PredictionKey.DepChainBehavior=3
net.UseAdaptiveNetUpdateFrequency=1
[/Script/OnlineSubsystemUtils.IpNetDriver]
MaxClientRate=200000
net.MaxRPCPerNetUpdate=10
)");
    EXPECT_THAT(
        load("include: [Other.ini]").warnings,
        ElementsAre(
            HasSubstr("Other.ini:2:1: warning: 'AbilitySystem.Fix.AllowPredictiveGEFlags=1' is "
                      "left out, since laglab does not model it"),
            HasSubstr("Other.ini:3:1"), HasSubstr("Other.ini:4:1"), HasSubstr("Other.ini:6:1"),
            HasSubstr("and not [ConsoleVariables]")));
    folder.write("Other.ini", "[ConsoleVariables]\nnet.MaxRPCPerNetUpdate=many");
    EXPECT_THROW(load("include: [Other.ini]"), sim::InputError);
}

TEST_F(ProjectSwitches, AreKeptInAnExtract) {
    const sim::Source source{"Default.ini"};
    const auto values_in = [&](const std::string& text) {
        std::map<std::string_view, std::string> values;
        const sim::DataFile file = sim::read_data_file(source, text).value();
        for (const sim::ProjectSwitch& setting :
             std::get<sim::EngineSettings>(file.contents).switches) {
            values[setting.rule] = setting.value;
        }
        return values;
    };
    const std::string whole = folder.read("DefaultGame.ini") + folder.read("DefaultEngine.ini");
    EXPECT_EQ(values_in(whole).size(), 6);
    EXPECT_EQ(values_in(sim::extract_of(sim::read_data_file(source, whole).value())),
              values_in(whole));
}

} // namespace
} // namespace laglab::test
