#include "sim/load/sections/expectation_parts.hpp"

#include "sim/base/text/units.hpp"
#include "sim/checks/finding_kind.hpp"

namespace laglab::sim {

using yaml::Node;

// The host sees what the server does.
MachineId read_view(const Scenario& scenario, const Node& node) {
    Words names{"server"};
    std::vector<MachineId> machines{MachineId::server};
    for (const ActorDefinition& actor : scenario.definitions.actors) {
        if (actor.is_player()) {
            names.emplace_back(actor.name);
            machines.push_back(actor.owner);
        }
    }
    return machines[yaml::read_position(node, "view", names)];
}

CountRange read_count(const Node& node) {
    const auto whole = [](const Node& value) {
        return yaml::read_whole_number(value, 0, UINT32_MAX);
    };
    if (!node.is(Node::Kind::map)) {
        return {whole(node), whole(node)};
    }
    const yaml::Record record(node, "a count", {"min", "max"});
    CountRange range{.min = 0};
    record.read("min", range.min, whole);
    record.read("max", range.max, whole);
    if (node.entries.empty() || range.min > range.max) {
        node.fail("a count needs 'min', 'max' or both, with 'min' no greater than 'max'");
    }
    return range;
}

FindingKind read_finding_kind(const Node& node) {
    Words names;
    for (const FindingKindInfo& kind : finding_kinds()) {
        names.push_back(kind.name);
    }
    return yaml::read_choice<FindingKind>(node, "finding", names);
}

FindingExpectation read_finding_expectation(const Loader& loader, const Node& node) {
    const yaml::Record record(node, "an expected finding", {"finding", "view", "actor", "count"});
    FindingExpectation expected{node.place, read_finding_kind(record.require("finding"))};
    record.read("view", expected.view,
                [&](const Node& value) { return read_view(loader.scenario, value); });
    record.read("actor", expected.actor, [&](const Node& value) { return loader.actor(value); });
    record.read("count", expected.count, read_count);
    return expected;
}

FigureExpectation read_figure_expectation(const Loader& loader, const Node& node) {
    const yaml::Record record(node, "a bound on a figure",
                              {"figure", "view", "ability", "min", "max"});
    Words names;
    for (const FigureKindInfo& kind : figure_kinds) {
        names.push_back(kind.name);
    }
    const Node& view = record.require("view");
    const std::optional<ActorId> player = loader.definitions.actors.find(view.text);
    read_view(loader.scenario, view);
    if (!player) {
        view.fail("figures are for players; name one");
    }
    FigureExpectation expected{
        node.place, yaml::read_choice<FigureKind>(record.require("figure"), "figure", names),
        *player};
    if (expected.kind == FigureKind::movement_correction) {
        record.forbid({"ability"}, "does not go with a figure of the player as a whole");
    }
    record.read("ability", expected.ability,
                [&](const Node& name) { return loader.ability(name); });
    const auto bound = [&](const Node& value) -> double {
        switch (info_of(expected.kind).unit) {
        case FigureUnit::seconds: return to_seconds(yaml::read_duration(value));
        case FigureUnit::share: return yaml::read_rate(value);
        case FigureUnit::number: break;
        }
        return yaml::read_number(value);
    };
    record.read("min", expected.min, bound);
    record.read("max", expected.max, bound);
    if (!expected.min && !expected.max) {
        node.fail("a bound on a figure needs 'min', 'max' or both");
    }
    return expected;
}

} // namespace laglab::sim
