// What a scenario makes of the files that it names.
#include "sim/load/editable_scenario.hpp"
#include "sim/load/links/link_spec.hpp"
#include "tests/support/program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;

class NamedFiles : public testing::Test {
public:
    NamedFiles() {
        folder.write(
            "hero.csv",
            "---,BaseValue,MinValue,MaxValue\nBodySet.Health,90,0,100\nBodySet.Speed,5,0,9\n");
        folder.write("boss.csv", "---,BaseValue\nBodySet.Health,900\nBodySet.Speed,2\n");
        folder.write(
            "levels.csv",
            "---,1,3\nDefault.Body.Health,1,3\nOgre.Body.Health,10,30\nOgre.Mind.Speed,7,7\n");
        folder.write(
            "tags.ini",
            "[/Script/GameplayTags.GameplayTagsList]\n"
            "GameplayTagList=(Tag=\"Status.Stunned\")\nGameplayTagList=(Tag=\"Status.Wet\")\n"
            "+GameplayTagRedirects=(OldTagName=\"Stun\",NewTagName=\"State.Stun\")\n"
            "+GameplayTagRedirects=(OldTagName=\"State.Stun\",NewTagName=\"Status.Stunned\")\n");
    }

    TempFolder folder;
    const std::string ini = folder.write(
        "engine.ini", "[/Script/OnlineSubsystemUtils.IpNetDriver]\nNetServerMaxTickRate=20\n"
                      "[PacketSimulationSettings]\nPktLag=50\nPktLoss=4\n"
                      "[PacketSimulationProfile.Far]\nPktLag=200\n");
    const std::string pings = folder.write(
        "pings", "Reply from ::1: time=40ms\nRequest timed out.\nReply from ::1: time=80ms\n");
    const std::string trace = folder.write("lte.up", "10\n50\n");

    sim::Scenario load(const std::string& yaml, const sim::Overrides& overrides = {}) {
        return sim::load_scenario(folder.write("s.yaml", yaml), overrides);
    }

    // "passed", "failed" or the error.
    std::string outcome(const std::string& yaml) {
        try {
            const sim::Scenario scenario = load(yaml);
            return sim::Runner(scenario).run(1).passed() ? "passed" : "failed";
        } catch (const sim::InputError& error) {
            return error.what();
        }
    }

    net::LinkSettings link(const std::string& network, const sim::Overrides& overrides = {}) {
        return load("players: {p1: {}}\nnetwork: " + network, overrides).clients.at(0).link;
    }
};

TEST_F(NamedFiles, ATablesBoundsClampOnlyOnRequest) {
    const auto healed = [&](const std::string& include, const std::string& value) {
        return outcome(include + R"(
effects: {Heal: {modifiers: [{attribute: Health, add: 50}]}}
players: {p1: {}}
script: [{at: 0, by: server, apply: Heal, to: p1}]
expect: [{view: p1, attribute: BodySet.Health, sequence: [90, )" +
                       value + "]}]");
    };
    EXPECT_EQ(healed("include: hero.csv", "140"), "passed");
    EXPECT_EQ(healed("include: {file: hero.csv, clamp: true}", "100"), "passed");
    EXPECT_EQ(
        healed("include: hero.csv\noverride: {attributes: {BodySet: {Health: {max: 95}}}}", "95"),
        "passed");
    EXPECT_THAT(healed("include: [hero.csv, boss.csv]", "0"),
                HasSubstr("boss.csv:2:1: 'Health' is already defined at"));
}

TEST_F(NamedFiles, AnActorTakesItsValuesFromATableOrFromCurves) {
    EXPECT_EQ(outcome(R"(include: [hero.csv, levels.csv]
classes: {Boss: {attributes: boss.csv}}
players: {p1: {level: 2, attribute_curves: Ogre}}
npcs:
  boss: {class: Boss, attributes: {Speed: 3}}
  imp: {level: 3, attribute_curves: Imp, attributes: {Speed: {curve: Ogre.Body.Health}}}
expect:
  - {view: p1, attribute: Health, is: 20}
  - {view: p1, attribute: Speed, is: 5}
  - {view: p1, actor: boss, attribute: Health, is: 900}
  - {view: p1, actor: boss, attribute: Speed, is: 3}
  - {view: p1, actor: imp, attribute: Health, is: 3}
  - {view: p1, actor: imp, attribute: Speed, is: 30})"),
              "passed");
    EXPECT_THAT(outcome("include: hero.csv\nplayers: {p1: {attribute_curves: Ogre}}"),
                HasSubstr("2:34: no curve is called Ogre.Attribute"));
}

TEST_F(NamedFiles, WithATagListAnyOtherTagIsAnError) {
    const auto with_script = [&](const std::string& lua, const std::string& more = "") {
        return outcome(
            "include: [tags.ini, kit:shooter]\nabilities:\n  Test:\n    policy: local-only\n    "
            "script: " +
            lua + "\nplayers: {p1: {abilities: [Test]}}\nscript: [{at: 0, by: p1, tap: Test}]\n" +
            more);
    };
    EXPECT_THAT(
        with_script("has_tag('Status.Stuned')"),
        HasSubstr("s.yaml:5:21: unknown tag 'Status.Stuned'; did you mean 'Status.Stunned'?"));
    EXPECT_THAT(with_script("local tag = 'Status.Wett' has_tag(tag)"),
                HasSubstr("did you mean 'Status.Wet'?"));
    EXPECT_EQ(with_script("has_tag('Status') has_tag('Status.' .. 'Wet')"), "passed");
    EXPECT_EQ(with_script("has_tag('Native')", "known_tags: [Native]"), "passed");
    EXPECT_EQ(with_script("add_loose_tag('Stun') await(delay(1))",
                          "expect: [{view: p1, tag: Status.Stunned, at: 500ms, is: true}]"),
              "passed");
    EXPECT_THAT(outcome("tag_redirects: {A: B, B: A}"), HasSubstr("form a cycle"));
}

TEST_F(NamedFiles, ATagListIsReadAsUnrealReadsIt) {
    folder.write("more.ini", R"ini([/Script/GameplayTags.GameplayTagsList]
+GameplayTagList=(Tag="status.Slow")
+GameplayTagList=(Tag="Weapon.Assault Rifle")
+GameplayTagRedirects=(OldTagName="Dash",NewTagName="Dodge")
+GameplayTagRedirects=(OldTagName="Dodge",NewTagName="Dash"))ini");
    const std::string start = "include: [tags.ini, more.ini]\n";
    EXPECT_EQ(outcome(start + R"(
effects: {All: {duration: 9s, grants_tags: [status.Slow, STUN, Weapon.Assault Rifle]}}
abilities: {Check: {script: "assert(has_tag('status.' .. 'Slow') and has_tag('STATUS')) "}}
players: {p1: {abilities: [Check]}}
script: [{at: 0, by: server, apply: All, to: p1}, {at: 1s, by: p1, tap: Check}]
expect:
  - {view: p1, tag: Status.slow, is: true}
  - {view: p1, tag: Status.Stunned, is: true}
  - {view: p1, tag: Weapon.Assault Rifle, is: true})"),
              "passed");
    EXPECT_THAT(outcome(start + "tags: [Dash]"), HasSubstr("unknown tag 'Dash'"));
    EXPECT_THAT(outcome("tags: [Status.Slow Status.Wet]"), HasSubstr("no spaces unless"));
}

TEST_F(NamedFiles, AnEncodingMayStandBesideAFile) {
    folder.write("pl.csv", "---,BaseValue\nSet.\xafycie,50\n");
    const std::string rest = "\nplayers: {p1: {}}\nexpect: [{view: p1, attribute: Życie, is: 50}]";
    EXPECT_THAT(outcome("include: pl.csv" + rest),
                HasSubstr("pl.csv:2:1: 'Set.\ufffdycie' is not"));
    EXPECT_EQ(outcome("include: [{file: pl.csv, encoding: cp1250}]" + rest), "passed");
    folder.write("wide.up", widened("10\n").substr(2));
    EXPECT_THAT(link("{up: {file: wide.up, encoding: utf-16le}}").up.deliveries,
                testing::Pointee(testing::ElementsAre(10ms)));
}

TEST_F(NamedFiles, AnIniFileSetsTheLinkAndTheRateAndSaysSo) {
    const sim::Scenario scenario = load("players: {p1: {}}\nnetwork: engine.ini");
    const net::DirectionSettings way{.delay = 50ms, .loss = 0.04};
    EXPECT_EQ(scenario.clients.at(0).link, (net::LinkSettings{way, way}));
    EXPECT_EQ(scenario.server_clock.rate, 20);
    EXPECT_THAT(scenario.warnings, Contains(HasSubstr("up 50ms, loss 4%; down 50ms, loss 4%")));

    EXPECT_EQ(link("{file: engine.ini, profile: far, ends: client}"), (net::LinkSettings{{200ms}}));
    EXPECT_EQ(link("bad", {.net = ini + ",profile=Far,ends=server"}),
              (net::LinkSettings{{}, {200ms}}));
    EXPECT_EQ(link("engine.ini", {.settings = {"loss=0%"}}), (net::LinkSettings{{50ms}, {50ms}}));
    EXPECT_EQ(sim::load_proxy_link(ini, net::Protocol::udp, {}).settings.up, way);

    const std::string own_rate = "players: {p1: {}}\nnetwork: engine.ini\nrules: {server_rate: 45}";
    EXPECT_EQ(load(own_rate).server_clock.rate, 45);
    EXPECT_EQ(load(own_rate, {.net = ini}).server_clock.rate, 20);
}

TEST_F(NamedFiles, APingLogReplacesALinkAndATraceCapsOne) {
    const net::LinkSettings own =
        load("network: bad\nplayers: {p1: {network: pings}}").clients.at(0).link;
    EXPECT_EQ(own.down.at(0s).delay, 20ms);
    EXPECT_TRUE(own.up.at(1s).is_out);
    EXPECT_EQ(own.up.delay, 30ms);
    EXPECT_EQ(own.up.jitter, 0ms);
    EXPECT_EQ(link("pings", {.settings = {"start=2s"}}).up.at(0s).delay, 40ms);
    EXPECT_EQ(link("pings", {.settings = {"rtt=10ms"}}).up.at(0s).delay, 5ms);

    const net::LinkSettings capped = link("{rtt: 40ms, up: lte.up}");
    EXPECT_THAT(capped.up.deliveries, testing::Pointee(testing::ElementsAre(10ms, 50ms)));
    EXPECT_EQ(capped.down, net::DirectionSettings{20ms});
    EXPECT_EQ(link("{up: lte.up}", {.settings = {"up.start=1s"}}).up.recording_start, 1s);
    EXPECT_NE(link("bad", {.net = trace}).down.deliveries, nullptr);
}

TEST_F(NamedFiles, AFileInTheWrongPlaceSaysWhereItBelongs) {
    EXPECT_THAT(outcome("network: hero.csv"),
                HasSubstr("1:10: 'hero.csv' is an attribute table, and not a network"));
    EXPECT_THAT(outcome("network: {up: pings}"), HasSubstr("takes only a mahimahi trace"));
    EXPECT_THAT(outcome("network: gone.txt"), HasSubstr("1:10: cannot read"));
    EXPECT_THAT(outcome("network: {file: engine.ini, profile: Fur}"),
                HasSubstr("did you mean 'Far'"));
    EXPECT_THAT(outcome("network: {pings: lost lost}"),
                HasSubstr("none of these pings was answered"));
    EXPECT_THAT(outcome("include: /dev/null"), HasSubstr("not an ordinary file"));
}

TEST_F(NamedFiles, CopiesCannotGrowWithoutBound) {
    EXPECT_THAT(outcome("npcs: {imp: {count: 1024, team: " + std::string(300'000, 'x') + "}}"),
                HasSubstr("beyond the limit of 256 MiB"));
}

TEST_F(NamedFiles, AnEditableScenarioAndATraceNeedNoneOfThem) {
    const std::string file = folder.write("s.yaml", R"(include: [hero.csv, levels.csv, tags.ini]
network: engine.ini
effects: {Stun: {duration: 1s, grants_tags: [Stun]}}
players:
  p1: {attribute_curves: Ogre, sets: [BodySet]}
  p2: {network: {file: pings, ping_interval: 300ms}}
script:
  - {at: 0, by: p1, link: {down: lte.up}}
  - {at: 100ms, by: server, apply: Stun, to: p2})");
    const TempFolder elsewhere;
    const std::string recording = elsewhere.path() + "/run.jsonl";
    ASSERT_EQ(Program({"run", file, "--trace", recording}).finish(), 0);
    const sim::Scenario original = sim::load_scenario(file);
    const std::string editable = sim::EditableScenario(file, {}).text();
    std::filesystem::remove_all(folder.path());

    EXPECT_EQ(run_text(editable).digest, sim::Runner(original).run(1).digest);
    EXPECT_EQ(Program({"replay", recording}).finish(), 0);
}

TEST_F(NamedFiles, InspectShowsHowEachWasUnderstood) {
    for (const auto& [name, text, kind] : std::vector<std::array<std::string, 3>>{
             {"hero.csv", "BodySet.Health  90    0    100", "attributes"},
             {"levels.csv", "1=10 3=30", "curves"},
             {"tags.ini", "2 distinct, 3 with their parents; 2 redirects", "tags"},
             {"engine.ini", "the profile 'Far': PktLag=200", "engine"},
             {"pings", "min 40ms, mean 60ms", "ping"},
             {"lte.up", "0.4800 Mbit/s, and the longest gap 40ms", "deliveries"}}) {
        Program plain({"inspect", folder.path() + "/" + name});
        Program json({"inspect", folder.path() + "/" + name, "--json"});
        EXPECT_EQ(plain.finish() + json.finish(), 0);
        EXPECT_THAT(plain.out(), HasSubstr(text));
        EXPECT_EQ(nlohmann::json::parse(json.out()).at("kind"), kind);
    }
    EXPECT_EQ(Program({"inspect", folder.write("notes.txt", "Dear diary")}).finish(), 2);
}

} // namespace
} // namespace laglab::test
