#include "sim/load/sections/sections.hpp"
#include "sim/script/literals.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

// For each definition of a section, the positions of those that it leads to.
using Graph = std::vector<std::vector<std::size_t>>;

// The definitions along one cycle, or none.
std::vector<std::size_t> find_cycle(const Graph& graph) {
    enum class Mark : std::uint8_t { unseen, on_path, done };
    std::vector<Mark> marks(graph.size());
    std::vector<std::size_t> next_edge(graph.size());
    for (std::size_t root = 0; root < graph.size(); ++root) {
        for (std::vector<std::size_t> path{root}; !path.empty();) {
            const std::size_t here = path.back();
            if (marks[here] == Mark::done || next_edge[here] == graph[here].size()) {
                marks[here] = Mark::done;
                path.pop_back();
                continue;
            }
            marks[here] = Mark::on_path;
            const std::size_t there = graph[here][next_edge[here]++];
            if (marks[there] == Mark::on_path) {
                return {std::ranges::find(path, there), path.end()};
            }
            path.push_back(there);
        }
    }
    return {};
}

void refuse_cycle(const Graph& graph, std::span<const yaml::Entry> entries,
                  const std::string& message) {
    const std::vector<std::size_t> cycle = find_cycle(graph);
    if (cycle.empty()) {
        return;
    }
    const std::string route =
        join_each(cycle, [&](std::size_t step) { return entries[step].key.text + " -> "; });
    const yaml::Node& first = entries[cycle.front()].key;
    first.fail(message + " (" + route + first.text + "); take one step out of it");
}

// The abilities that an event (true) or a tag (false) triggers.
using AbilitiesByTrigger = std::map<std::pair<bool, TagId>, std::vector<std::size_t>>;

// What an ability is sure to do to its own actor, in the very call that starts it.
struct Consequences {
    std::vector<TagId> tags{};
    std::vector<TagId> events{};
    std::set<std::size_t> activated{};

    void add_effect(const Definitions& definitions, std::optional<EffectId> effect) {
        if (effect) {
            std::ranges::copy(definitions.effects[*effect].granted_tags, std::back_inserter(tags));
        }
    }

    void add_call(const Definitions& definitions, const LuaLiteral& call) {
        const std::optional<TagId> tag = definitions.tags.find(call.text);
        const std::optional<AbilityId> ability = definitions.abilities.find(call.text);
        if (call.callee == "apply") {
            add_effect(definitions, definitions.effects.find(call.text));
        } else if (call.callee == "activate" && ability) {
            activated.insert(index_of(*ability));
        } else if (call.callee == "send_event" && tag) {
            events.push_back(*tag);
        } else if (call.callee == "add_loose_tag" && tag) {
            tags.push_back(*tag);
        }
    }

    // The abilities that they start.
    [[nodiscard]] std::vector<std::size_t>
    started_abilities(const Definitions& definitions, const AbilitiesByTrigger& listening) const {
        std::set<std::size_t> started = activated;
        for (const bool is_event : {false, true}) {
            for (const TagId tag : is_event ? events : tags) {
                for (std::optional step = tag; step; step = definitions.tags[*step].parent) {
                    if (const auto found = listening.find({is_event, *step});
                        found != listening.end()) {
                        started.insert(found->second.begin(), found->second.end());
                    }
                }
            }
        }
        return {started.begin(), started.end()};
    }
};

std::vector<Consequences> consequences_of_abilities(const Scenario& scenario) {
    const Definitions& definitions = scenario.definitions;
    std::vector<Consequences> all;
    for (const AbilityDefinition& ability : definitions.abilities) {
        all.emplace_back(Consequences{ability.owned_tags})
            .add_effect(definitions, ability.cooldown);
    }
    for (const Script& script : scenario.scripts) {
        const LuaLiterals found = scan_literals(script.text);
        for (const LuaLiteral& literal : found.literals) {
            if (script.role == ScriptRole::body && literal.is_certain) {
                all[script.subject].add_call(definitions, literal);
            }
        }
    }
    return all;
}

} // namespace

void refuse_cycles(const Loader& loader, const yaml::Record& document) {
    const Definitions& definitions = loader.definitions;
    Graph overflows;
    for (const EffectDefinition& effect : definitions.effects) {
        overflows.push_back(mapped(effect.stacking.value_or(Stacking{}).overflow_effects,
                                   [](EffectId other) { return std::size_t{index_of(other)}; }));
    }
    refuse_cycle(overflows, document.entries("effects"),
                 "these effects overflow into each other in a cycle");

    Graph applications = overflows;
    for (const EffectId id : ids_of(definitions.effects)) {
        for (const AdditionalEffect& additional : definitions.effects[id].additional) {
            applications[index_of(id)].push_back(index_of(additional.effect));
        }
    }
    refuse_cycle(applications, document.entries("effects"),
                 "these effects apply each other in a cycle");

    AbilitiesByTrigger listening;
    for (const AbilityId id : ids_of(definitions.abilities)) {
        for (const Trigger& trigger : definitions.abilities[id].triggers) {
            listening[{trigger.kind == Trigger::Kind::event, trigger.tag}].push_back(index_of(id));
        }
    }
    Graph triggers;
    for (const Consequences& consequences : consequences_of_abilities(loader.scenario)) {
        triggers.push_back(consequences.started_abilities(definitions, listening));
    }
    refuse_cycle(triggers, document.entries("abilities"),
                 "these abilities trigger each other in a cycle");
}

} // namespace laglab::sim
