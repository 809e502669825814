#include "sim/base/text/units.hpp"
#include "sim/base/yaml/read.hpp"
#include "sim/load/load.hpp"
#include "sim/load/sources/paths.hpp"
#include "sim/model/ending.hpp"
#include "sim/trace/logs/logged_match.hpp"
#include "sim/trace/trace.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::sim {
namespace {

using yaml::Node;

// The mapping under a key, which is made if it is missing.
Node& mapping_under(Node& parent, const Node& key) {
    if (parent.find(key.text) == nullptr) {
        parent.put(key, {.place = key.place});
    }
    Node& mapping = *parent.find(key.text);
    yaml::read_entries(&mapping);
    mapping.kind = Node::Kind::map;
    return mapping;
}

// Adds to a scenario's tree what the logs name and it lacks. The loader then checks those names as
// it does any other, and reports a bad one at its line of the log.
class Completer {
public:
    Completer(const EventLogs& logs, Scenario& scenario, Node& root) : logs_(logs), root_(root) {
        root.kind = Node::Kind::map;
        for (const std::string& path : logs.paths) {
            sources_.push_back(&scenario.add_source(path, true));
        }
    }

    void add_names() {
        // Sorted, so that the order of the logs changes nothing.
        for (const Node& machine : names_of(FieldType::machine)) {
            if (machine.text != "server") {
                add("players", machine);
            }
        }
        for (const Node& actor : names_of(FieldType::actor)) {
            if (!has("players", actor.text)) {
                add("npcs", actor);
            }
        }
        std::ranges::for_each(names_of(FieldType::attribute),
                              [&](const Node& name) { add_attribute(name); });
        add_all(FieldType::ability, "abilities");
        add_all(FieldType::effect, "effects");
        add_all(FieldType::weapon, "weapons");
        // What these need to be loaded is not in a log, and no check asks for it.
        add_all(FieldType::montage, "montages", "length", "1s");
        add_all(FieldType::projectile, "projectiles", "speed", "0");
        for (const Node& widget : names_of(FieldType::widget)) {
            if (!has("hud", widget.text)) {
                add_attribute(scalar_node(widget.place, "what widgets show"));
                add("hud", widget, "attribute", "what widgets show");
            }
        }
        add_tags();
    }

    void set_default(std::string_view key, const std::string& value) {
        if (root_.find(key) == nullptr) {
            root_.put(scalar_node(root_.place, key), scalar_node(root_.place, value));
        }
    }

private:
    [[nodiscard]] std::vector<Node> names_of(FieldType field_type) const {
        std::vector<Node> names;
        if (const auto found = logs_.names.find(field_type); found != logs_.names.end()) {
            for (const auto& [name, seen] : found->second.entries()) {
                names.push_back(scalar_node({sources_.at(seen.log), seen.line, 1}, name));
            }
        }
        std::ranges::sort(names, {}, &Node::text);
        return names;
    }

    [[nodiscard]] bool has(std::string_view section, std::string_view name) const {
        const Node* entries = root_.find(section);
        return entries != nullptr && entries->find(name) != nullptr;
    }

    void add(std::string_view section, const Node& name, std::string_view key = {},
             std::string_view value = {}) {
        if (has(section, name.text)) {
            return;
        }
        Node body{.kind = Node::Kind::map, .place = name.place};
        if (!key.empty()) {
            body.put(scalar_node(name.place, key), scalar_node(name.place, value));
        }
        mapping_under(root_, scalar_node(name.place, section)).put(name, std::move(body));
    }

    void add_all(FieldType field_type, std::string_view section, std::string_view key = {},
                 std::string_view value = {}) {
        for (const Node& name : names_of(field_type)) {
            add(section, name, key, value);
        }
    }

    // "Vitals.Mana" goes into its set, so that an expectation may call it "Mana".
    void add_attribute(const Node& name) {
        for (const yaml::Entry& set : yaml::read_entries(root_.find("attributes"))) {
            for (const yaml::Entry& known : set.value.entries) {
                if (name.text == known.key.text ||
                    name.text == set.key.text + "." + known.key.text) {
                    return;
                }
            }
        }
        const std::string_view text = name.text;
        if (text.starts_with('.') || text.ends_with('.')) {
            name.fail("expected an attribute such as Mana or Vitals.Mana, but found " +
                      quote(text));
        }
        const std::size_t dot = text.rfind('.');
        const std::string_view set = dot == std::string_view::npos ? "Logged" : text.substr(0, dot);
        const auto word = [&](std::string_view part) { return scalar_node(name.place, part); };
        mapping_under(mapping_under(root_, word("attributes")), word(set))
            .put(word(text.substr(dot + 1)), word("0"));
    }

    void add_tags() {
        Node list{.kind = Node::Kind::list, .place = root_.place};
        if (const Node* own = root_.find("tags")) {
            std::ranges::copy(yaml::read_items(*own), std::back_inserter(list.items));
        }
        std::ranges::copy(names_of(FieldType::tag), std::back_inserter(list.items));
        root_.put(scalar_node(root_.place, "tags"), std::move(list));
    }

    const EventLogs& logs_;
    Node& root_;
    std::vector<const Source*> sources_;
};

} // namespace

Scenario scenario_for(const EventLogs& logs, const std::optional<std::string>& file,
                      const EncodingName& encoding) {
    if (!file && logs.path_with_scenario) {
        return read_trace(*logs.path_with_scenario, encoding).load_scenario();
    }
    Scenario scenario;
    Node root = file ? read_whole_document(scenario, *file, {.encoding = encoding})
                     : Node{.kind = Node::Kind::map,
                            .place = {&scenario.add_source(logs.paths.front(), true), 1, 1}};
    Completer completer(logs, scenario, root);
    completer.add_names();
    const Words machines(logs.machines_logged.begin(), logs.machines_logged.end());
    completer.set_default("name",
                          logs.name.empty() ? "The logs of " + join(machines, " and ") : logs.name);
    scenario.is_for_logs = true;
    fill_scenario(scenario, root);
    if (root.find("script") == nullptr && !scenario.is_duration_stated) {
        const Time last = std::ranges::max(logs.events, {}, &Event::time).time;
        scenario.duration = std::min(last, run_duration_max);
    }
    return scenario;
}

} // namespace laglab::sim
