#include "sim/model/event_table.hpp"
#include "sim/model/names.hpp"
#include "sim/trace/logs/logged_match.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::sim {
namespace {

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
    default: break;
    }
    const std::optional<AttributeId> attribute = definitions.attributes.find(name);
    if (!attribute) {
        throw InputError(unknown_attribute(definitions, name));
    }
    return index_of(*attribute);
}

// From the logs' numbers to the scenario's.
class Renumbering {
public:
    Renumbering(const EventLogs& logs, Scenario& scenario) {
        for (const auto& [field_type, names] : logs.names) {
            for (const auto& [name, place] : names.entries()) {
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
bool has_its_part(const Scenario& scenario, const Event& event) {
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

std::vector<Event> events_for(const EventLogs& logs, Scenario& scenario) {
    const Renumbering renumbered(logs, scenario);
    std::vector<Event> events;
    events.reserve(logs.events.size());
    std::set<EventKind> ignored;
    for (std::size_t index = 0; index < logs.events.size(); ++index) {
        const Event event = renumbered(logs.events[index]);
        if (has_its_part(scenario, event)) {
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
