// Scenarios as programs edit and write them.
#include "sim/load/editable_scenario.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

std::uint64_t digest_of_run(const sim::Scenario& scenario) {
    return sim::Runner(scenario).run(scenario.seed).digest;
}

TEST(EditableScenario, EveryBundledScenarioIsWrittenAsOneFileThatRunsTheSame) {
    for (const std::string& path : bundled_scenarios()) {
        const sim::Overrides brief{.settings = {"duration=1s", "expect=[]"}};
        EXPECT_EQ(digest_of_run(load_text(sim::EditableScenario(path, brief).text())),
                  digest_of_run(sim::load_scenario(path, brief)))
            << path;
    }
}

TEST(EditableScenario, HoldsItsIncludesAndScriptFilesAndKeepsTheirLines) {
    TempFolder folder;
    folder.write("boom.lua", "-- A comment.\r\nerror('boom')\r\n");
    folder.write("kit.yaml", "abilities: {script_file: {script_file: boom.lua}}");
    const sim::EditableScenario editable(folder.write("main.yaml", R"(
include: kit.yaml
players: {p1: {abilities: script_file}}
script: {at: 0, by: p1, tap: script_file}
)"),
                                         {});
    EXPECT_THAT(error_of(editable.text()), testing::HasSubstr("boom"));
    EXPECT_THAT([&] { digest_of_run(editable.load()); },
                testing::ThrowsMessage<sim::InputError>(testing::HasSubstr("boom.lua:2")));
}

TEST(YamlWriting, AnyTextIsReadBackAsItWas) {
    const sim::Source source{"text"};
    for (const std::string text : {"", "null", "~", "a: b", "[x], {y}", "# no comment", "*alias",
                                   "!tag", "'\"", " padded ", "two\nlines", "  indented\nfirst\n\n",
                                   "tab\tand \n", "\x01\x7f", "火球", "- item", "%"}) {
        const sim::yaml::Node scalar{.kind = sim::yaml::Node::Kind::scalar, .text = text};
        sim::yaml::Node root;
        root.put(scalar, {.kind = sim::yaml::Node::Kind::list, .items = {scalar, {}}});
        const sim::yaml::Node back = sim::yaml::parse(source, sim::yaml::write(root));
        const std::vector<sim::yaml::Node>& items = back.entries.at(0).value.items;
        EXPECT_EQ(back.entries.at(0).key.text, text);
        EXPECT_EQ(items.at(0).text, text);
        EXPECT_TRUE(items.at(0).is(sim::yaml::Node::Kind::scalar) &&
                    items.at(1).is(sim::yaml::Node::Kind::nothing))
            << text;
    }
}

} // namespace
} // namespace laglab::test
