#include "sim/trace/logs/logged_match.hpp"

#include "sim/base/yaml/read.hpp"
#include "sim/load/load.hpp"
#include "sim/model/ending.hpp"
#include "sim/model/event_table.hpp"
#include "sim/model/names.hpp"
#include "sim/trace/trace.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::sim {
namespace {

// The mapping under a key, which is made if it is missing.
Node& mapping_under(Node& parent, const Node& key) {
    Node& mapping = parent.find_or_add(key.text, key.place);
    yaml::read_entries(&mapping);
    mapping.kind = Node::Kind::map;
    return mapping;
}

// Adds to a scenario's tree what the logs name and it lacks. The loader then checks those names as
// it does any other, and reports a bad one at its line of the log.
class MissingNameAdder {
public:
    MissingNameAdder(const EventLogs& logs, Scenario& scenario, Node& root)
        : logs_(logs), root_(root) {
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
        add_all(FieldType::property, "properties");
        // What these need to be loaded is not in a log, and no check asks for it.
        add_all(FieldType::montage, "montages", "length", "1s");
        add_all(FieldType::projectile, "projectiles", "speed", "0");
        add_all(FieldType::rpc, "rpcs", "to", "all");
        for (const Node& widget : names_of(FieldType::widget)) {
            if (!has("hud", widget.text)) {
                add_attribute(scalar_node(widget.place, "what widgets show"));
                add("hud", widget, "attribute", "what widgets show");
            }
        }
        std::ranges::copy(names_of(FieldType::tag),
                          std::back_inserter(root_.find_or_add("tags", root_.place).as_list()));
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
            body.add(key, scalar_node(name.place, value));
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

    const EventLogs& logs_;
    Node& root_;
    std::vector<const Source*> sources_;
};

template <class Id, class Definition>
std::uint16_t number_in(const Table<Id, Definition>& table, std::string_view what,
                        const std::string& name) {
    const std::optional<Id> id = table.find(name);
    if (!id) {
        throw InputError(unknown_in(table, what, name));
    }
    return index_of(*id);
}

std::uint16_t number_of_machine(const Scenario& scenario, const std::string& name) {
    if (const std::optional<MachineId> client = scenario.find_client(name);
        client || name == "server") {
        return index_of(client.value_or(MachineId::server));
    }
    throw InputError(
        fmt::format("{} has no player {} with a client of its own", scenario.file(), quote(name)));
}

std::uint16_t number_in(const Scenario& scenario, FieldType field_type, const std::string& name) {
    const Definitions& definitions = scenario.definitions;
    switch (field_type) {
    case FieldType::machine: return number_of_machine(scenario, name);
    case FieldType::actor: return number_in(definitions.actors, "actor", name);
    case FieldType::ability: return number_in(definitions.abilities, "ability", name);
    case FieldType::effect: return number_in(definitions.effects, "effect", name);
    case FieldType::tag: return number_in(definitions.tags, "tag", name);
    case FieldType::montage: return number_in(definitions.montages, "montage", name);
    case FieldType::weapon: return number_in(definitions.weapons, "weapon", name);
    case FieldType::projectile: return number_in(definitions.projectiles, "projectile", name);
    case FieldType::widget: return number_in(definitions.hud, "widget", name);
    case FieldType::property: return number_in(definitions.properties, "property", name);
    case FieldType::rpc: return number_in(definitions.rpcs, "RPC", name);
    default: break;
    }
    const std::optional<AttributeId> attribute = definitions.attributes.find(name);
    if (!attribute) {
        throw InputError(unknown_attribute(definitions, name));
    }
    return index_of(*attribute);
}

// As macOS may store it: after its letter, as a character of its own. That covers U+0300 to U+033F,
// and the two marks of kana.
bool has_separate_accent(std::string_view name) {
    return has_part(name, "\xcc") || has_part(name, "\u3099") || has_part(name, "\u309a");
}

// From the logs' numbers to the scenario's.
class Renumbering {
public:
    Renumbering(const EventLogs& logs, Scenario& scenario) {
        for (const auto& [field_type, names] : logs.names) {
            for (const auto& [name, place] : names.entries()) {
                if (has_separate_accent(name)) {
                    scenario.warnings.push_back(fmt::format(
                        "{}: warning: {} has an accent as a separate character, so it differs from "
                        "the same name with an accented letter; spell it alike everywhere",
                        logs.text_of(place), quote(name)));
                }
                try {
                    numbers_[field_type].push_back(number_in(scenario, field_type, name));
                } catch (const InputError& error) {
                    throw InputError(logs.text_of(place) + ": " + error.what());
                }
            }
        }
        for (const LoggedNames::Entry& file : logs.source_files.entries()) {
            const auto known = std::ranges::find(scenario.sources, file.name,
                                                 [](const auto& source) { return source->name; });
            files_.push_back(known != scenario.sources.end()
                                 ? (*known)->number
                                 : scenario.add_source(file.name, true).number);
        }
    }

    [[nodiscard]] Event operator()(Event event) const {
        const EventSchema& schema = schema_of(event.kind);
        event.machine = machine(event.machine);
        if (has_actor(event)) {
            event.actor = static_cast<ActorId>(number(FieldType::actor, index_of(event.actor)));
        }
        event.subject = static_cast<std::uint16_t>(
            number(field_type_in(event, schema.subject.type), event.subject));
        event.related = number(field_type_in(event, schema.related.type), event.related);
        event.key.issuer = machine(event.key.issuer);
        event.activation.starter = machine(event.activation.starter);
        event.line.file = event.line.line != 0 ? files_.at(event.line.file) : std::uint16_t{0};
        return event;
    }

private:
    [[nodiscard]] std::uint32_t number(FieldType field_type, std::uint32_t logged) const {
        if (field_type == FieldType::ability_or_none && logged != 0) {
            return number(FieldType::ability, logged - 1) + 1;
        }
        const auto found = numbers_.find(field_type);
        return found == numbers_.end() ? logged : found->second.at(logged);
    }

    [[nodiscard]] MachineId machine(MachineId logged) const {
        return logged == no_machine
                   ? logged
                   : static_cast<MachineId>(number(FieldType::machine, index_of(logged)));
    }

    std::map<FieldType, std::vector<std::uint16_t>> numbers_;
    std::vector<std::uint16_t> files_;
};

// Some events point at a part of the scenario by its position, and mean nothing without it.
bool points_at_known_part(const Scenario& scenario, const Event& event) {
    const NetworkPlan& plan = scenario.network_plan;
    switch (event.kind) {
    case EventKind::montage_section:
        return static_cast<std::size_t>(event.value) <
               scenario.definitions.montages[field::montage(event)].sections.size();
    case EventKind::fault_matched: return field::fault(event) < plan.faults.size();
    case EventKind::link_changed:
        return field::link_change(event) < plan.changes(event.machine, field::peer(event)).size();
    default: return true;
    }
}

// As in a run: the initial state, then each instant's frames from the server's on, then the end.
auto order_of(const Event& event) {
    const bool is_final = group_of(event.kind) == EventGroup::final;
    return std::tuple(event.time, event.cause != Cause::initial, is_final, event.machine);
}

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
    MissingNameAdder(logs, scenario, root).add_names();
    if (root.find("name") == nullptr) {
        const Words machines(logs.machines_logged.begin(), logs.machines_logged.end());
        const std::string name = "The logs of " + join(machines, " and ");
        root.add("name", scalar_node(root.place, logs.name.empty() ? name : logs.name));
    }
    scenario.is_for_logs = true;
    fill_scenario(scenario, root);
    if (root.find("script") == nullptr && !scenario.is_duration_stated) {
        const Time last = std::ranges::max(logs.events, {}, &Event::time).time;
        scenario.duration = std::min(last, run_duration_max);
    }
    return scenario;
}

std::vector<Event> events_for(const EventLogs& logs, Scenario& scenario) {
    const Renumbering renumbered(logs, scenario);
    std::vector<Event> events;
    events.reserve(logs.events.size());
    std::set<EventKind> ignored;
    for (std::size_t index = 0; index < logs.events.size(); ++index) {
        const Event event = renumbered(logs.events[index]);
        if (points_at_known_part(scenario, event)) {
            events.push_back(event);
        } else if (ignored.insert(event.kind).second) {
            scenario.warnings.push_back(fmt::format(
                "{}: warning: ignoring each {} that points at something that is not defined; "
                "give the scenario with --expect",
                logs.text_of(logs.places[index]), schema_of(event.kind).name));
        }
    }
    std::ranges::stable_sort(events, {}, order_of);
    return events;
}

} // namespace laglab::sim
