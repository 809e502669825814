// The schema is written by hand. These tests walk real scenarios beside it, spoil one thing at a
// time, and compare what the loader then says with what the schema says.
#include "sim/base/files/files.hpp"
#include "sim/base/yaml/read.hpp"
#include "sim/base/yaml/write.hpp"
#include "sim/load/sources/paths.hpp"
#include "tests/support/files.hpp"
#include "tests/tools/editor/schema.hpp"

#include <gmock/gmock.h>

#include <list>

namespace laglab::test {
namespace {

using sim::yaml::Node;
using Rule = Schema::Rule;

struct Specimen {
    sim::Source source;
    Node root{};
};

// A node of a specimen, and the rule that it comes under.
struct Site {
    Specimen& specimen;
    Node& node;
    const Rule& rule;   // As written.
    const Rule& chosen; // The alternative that fits.
};

class ScenarioSchema : public testing::Test {
public:
    const Schema schema{project_path("tools/editor/scenario.schema.json")};
    std::list<Specimen> specimens; // The quickest to load first.

    ScenarioSchema() {
        std::multimap<std::size_t, std::string> by_cost;
        for (const char* folder : {"scenarios", "examples", "tests/editor"}) {
            const std::vector<std::string> files =
                sim::yaml_files_under(project_path(folder)).value();
            for (const std::string& file : files) {
                const std::string text = sim::read_file(file);
                by_cost.emplace(
                    text.size() + (text.find("include:") != std::string::npos ? 100'000 : 0), file);
            }
        }
        by_cost.emplace(SIZE_MAX, project_path("tools/starter/shot.yaml"));
        for (const auto& [cost, file] : by_cost) {
            Specimen& specimen = specimens.emplace_back(Specimen{{file}});
            specimen.root = sim::yaml::parse(specimen.source, sim::read_file(file));
        }
    }

    void for_each_site(const std::function<void(const Site&)>& visit) {
        for (Specimen& specimen : specimens) {
            walk(specimen, specimen.root, schema.root(), visit);
        }
    }

    // Loads the specimen with something else at the site. Throws InputError.
    static void load_with(const Site& site, Node other) {
        std::swap(site.node, other);
        const std::string& file = site.specimen.source.name;
        const sim::FileCache file_cache{.texts = {{file, sim::yaml::write(site.specimen.root)}}};
        std::swap(site.node, other);
        sim::load_scenario(file, {}, file_cache);
    }

    static bool loads_with(const Site& site, const Node& other) {
        try {
            load_with(site, other);
            return true;
        } catch (const sim::InputError&) {
            return false;
        }
    }

    // The keys or the words that the loader takes there.
    static Schema::Names choices_at(const Site& site) {
        const Node stranger = sim::scalar_node(site.node.place, "stranger");
        Node spoilt = stranger;
        if (site.node.is(Node::Kind::map)) {
            spoilt = site.node;
            spoilt.put(stranger, stranger);
        }
        try {
            load_with(site, spoilt);
        } catch (const sim::yaml::UnknownWord& error) {
            return {error.choices.begin(), error.choices.end()};
        } catch (const sim::InputError& error) {
            ADD_FAILURE() << "The loader has no list for " << site.node.place.text() << ": "
                          << error.what();
        }
        return {};
    }

private:
    void walk(Specimen& specimen, Node& node, const Rule& rule,
              const std::function<void(const Site&)>& visit) {
        const std::vector<const Rule*> alternatives = schema.alternatives(rule);
        const auto chosen = std::ranges::find_if(alternatives, [&](const Rule* alternative) {
            return alternatives.size() == 1 || !schema.complaint(*alternative, node);
        });
        if (chosen == alternatives.end()) {
            return;
        }
        visit({specimen, node, rule, **chosen});
        for (auto& [key, value] : node.entries) {
            // The loader reads these two only where something uses them.
            const bool is_unread =
                &node == &specimen.root && (key.text == "classes" || key.text == "override");
            if (const Rule* below = Schema::rule_under(**chosen, key.text);
                below != nullptr && !is_unread) {
                walk(specimen, value, *below, visit);
            }
        }
        for (Node& item : node.items) {
            walk(specimen, item, (*chosen)->at("items"), visit);
        }
    }
};

TEST_F(ScenarioSchema, AcceptsEveryScenarioAndKit) {
    EXPECT_GT(specimens.size(), 100);
    for (const Specimen& specimen : specimens) {
        EXPECT_EQ(schema.complaint(schema.root(), specimen.root).value_or(""), "");
    }
}

TEST_F(ScenarioSchema, HasTheLoadersKeysAndWordsAndNoOthers) {
    std::map<const Rule*, Schema::Names> of_loader;
    for_each_site([&](const Site& site) {
        // The words may depend on what stands beside them, as an event does on its subject.
        const bool is_new =
            site.node.is(Node::Kind::map)
                ? site.chosen.contains("properties") && !of_loader.contains(&site.chosen)
                : site.chosen.contains("enum") && !of_loader[&site.chosen].contains(site.node.text);
        if (!is_new) {
            return;
        }
        // For its spelling advice, the loader lists the keys of a step's other forms too.
        Schema::Names offered;
        for (const Rule* alternative : schema.alternatives(site.rule)) {
            offered.merge(Schema::names_in(*alternative));
        }
        for (const std::string& name : choices_at(site)) {
            of_loader[&site.chosen].insert(name);
            EXPECT_TRUE(offered.contains(name))
                << "The loader takes '" << name << "'. Add it to the schema, at "
                << schema.path_of(site.chosen);
        }
    });
    for (const Rule* rule : schema.closed_rules()) {
        std::vector<std::string> unknown;
        std::ranges::set_difference(Schema::names_in(*rule), of_loader[rule],
                                    std::back_inserter(unknown));
        EXPECT_THAT(unknown, testing::IsEmpty())
            << "The schema has these at " << schema.path_of(*rule)
            << ". Remove them if the loader does not, or else use one in "
               "tests/tools/editor/rarities.yaml.";
    }
}

TEST_F(ScenarioSchema, RefusesNoValueThatTheLoaderTakes) {
    const sim::Source source{"a sample"};
    const Node samples =
        sim::yaml::parse(source, "[true, 0, 7, -1.5, 100 ms, 2 %, 1m, word, [], {}, ~]");
    std::set<const Rule*> tried;
    for_each_site([&](const Site& site) {
        if (&site.rule == &schema.root() || !tried.insert(&site.rule).second) {
            return;
        }
        for (const Node& sample : samples.items) {
            EXPECT_FALSE(schema.complaint(site.rule, sample) && loads_with(site, sample))
                << "The loader takes " << sim::yaml::write_on_one_line(sample) << " at "
                << site.node.place.text() << ", but not " << schema.path_of(site.rule);
        }
        for (const std::string& key : site.chosen.value("required", Schema::Names())) {
            Node without = site.node;
            without.erase(key);
            EXPECT_FALSE(schema.complaint(site.rule, without) && loads_with(site, without))
                << "The loader does not require '" << key << "' of " << schema.path_of(site.chosen);
        }
    });
}

TEST_F(ScenarioSchema, CatchesTheUsualMistakes) {
    const sim::Source source{"a mistake"};
    const auto complaint = [&](const std::string& text) {
        return schema.complaint(schema.root(), sim::yaml::parse(source, text));
    };
    const std::string roster = "abilities: {Fire: {}}\nplayers: {p1: {abilities: [Fire]}}\n";
    ASSERT_FALSE(complaint(roster));
    ASSERT_NO_THROW(load_text(roster));
    for (const std::string& text : std::vector<std::string>{
             "playres: {}", "network: {rtt: 100}", "network: {loss: 0.02}",
             "abilities: {Fire: {policy: predicted}}", "effects: {Cost: {modifiers: [{add: -1}]}}",
             roster + "script: [{by: p1, tap: Fire}]", "tags: [Two Words]",
             roster + "expect: [{view: p1, ability: Fire, event: denied}]",
             "rules: {server_rate: 0}", "laglab: 2"}) {
        EXPECT_TRUE(complaint(text)) << text;
        EXPECT_THROW(load_text(text), sim::InputError) << text;
    }
}

} // namespace
} // namespace laglab::test
