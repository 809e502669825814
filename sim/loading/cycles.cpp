#include "sim/loading/sections.hpp"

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
                  const std::string& complaint) {
    const std::vector<std::size_t> cycle = find_cycle(graph);
    if (cycle.empty()) {
        return;
    }
    std::string route;
    for (const std::size_t step : cycle) {
        route += entries[step].key.text + " -> ";
    }
    const yaml::Node& first = entries[cycle.front()].key;
    first.fail(complaint + " (" + route + first.text + "); take one step out of it");
}

bool sets_off(const Definitions& definitions, const AbilityDefinition& ability,
              const AbilityDefinition& other) {
    return std::ranges::any_of(other.triggers, [&](const Trigger& trigger) {
        return trigger.kind != Trigger::Kind::event &&
               (definitions.first_match(ability.owned_tags, {trigger.tag}) ||
                (ability.cooldown &&
                 definitions.first_match(definitions.effects[*ability.cooldown].granted_tags,
                                         {trigger.tag})));
    });
}

} // namespace

void refuse_cycles(const Loader& loader, const yaml::Record& document) {
    const Definitions& definitions = loader.definitions;
    Graph overflows;
    for (const EffectDefinition& effect : definitions.effects) {
        std::vector<std::size_t>& edges = overflows.emplace_back();
        const Stacking stacking = effect.stacking.value_or(Stacking{});
        for (const EffectId other : stacking.overflow_effects) {
            edges.push_back(index_of(other));
        }
    }
    refuse_cycle(overflows, yaml::read_entries(document.find("effects")),
                 "these effects overflow into each other in a cycle");

    Graph triggers;
    for (const AbilityDefinition& ability : definitions.abilities) {
        std::vector<std::size_t>& edges = triggers.emplace_back();
        for (std::size_t other = 0; other < definitions.abilities.size(); ++other) {
            if (sets_off(definitions, ability,
                         definitions.abilities[static_cast<AbilityId>(other)])) {
                edges.push_back(other);
            }
        }
    }
    refuse_cycle(triggers, yaml::read_entries(document.find("abilities")),
                 "these abilities trigger each other in a cycle, through the tags that they give "
                 "their actor");
}

} // namespace laglab::sim
