#include "sim/loading/sections.hpp"

namespace laglab::sim {
namespace {

using yaml::Node;

Modifier read_modifier(const Loader& loader, const Node& node) {
    const Words operations{"add", "multiply", "divide", "compound", "add_final", "override"};
    Words keys = operations;
    keys.emplace_back("attribute");
    const yaml::Record record(node, "a modifier", keys);
    const yaml::Entry& operation = record.one_of(operations);
    return {loader.attribute(record.require("attribute")),
            yaml::read_choice<Operation>(operation.key, "operation", operations),
            yaml::read_number(operation.value)};
}

Stacking read_stacking(const Node& node) {
    const yaml::Record record(node, "stacking", {"by", "limit"});
    Stacking stacking;
    record.read("by", stacking.by, [](const Node& value) {
        return yaml::read_choice<Stacking::By>(value, "way of stacking", {"target", "source"});
    });
    record.read("limit", stacking.limit, [](const Node& value) {
        return static_cast<std::uint16_t>(yaml::read_whole_number(value, 1, UINT16_MAX));
    });
    return stacking;
}

std::optional<Duration> read_lifetime(const Node& node) {
    if (node.text == "instant") {
        return std::nullopt;
    }
    return node.text == "infinite" ? forever : yaml::read_positive_duration(node);
}

Duration read_period(const Node& node) {
    const Duration period = yaml::read_duration(node);
    if (period < std::chrono::milliseconds(1)) {
        yaml::fail_expecting(node, "a period of at least 1ms");
    }
    return period;
}

EffectDefinition read_effect(Loader& loader, const Node& node) {
    const yaml::Record record(
        node, "an effect",
        {"duration", "period", "execute_on_apply", "stacking", "modifiers", "grants_tags", "cues"});
    EffectDefinition effect;
    record.read("duration", effect.duration, read_lifetime);
    if (!effect.duration) {
        record.forbid({"period", "stacking", "grants_tags"},
                      "does nothing on an instant effect; give the effect a 'duration'");
    }
    record.read("period", effect.period, read_period);
    if (!effect.period) {
        record.forbid({"execute_on_apply"}, "is for periodic effects; give the effect a 'period'");
    }
    record.read("execute_on_apply", effect.execute_on_apply, yaml::read_bool);
    record.read("stacking", effect.stacking, read_stacking);
    for (const Node& modifier : record.items("modifiers")) {
        effect.modifiers.push_back(read_modifier(loader, modifier));
    }
    effect.granted_tags = loader.tags(record, "grants_tags");
    effect.cues = loader.tags(record, "cues");
    return effect;
}

} // namespace

void load_effects(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : yaml::read_entries(document.find("effects"))) {
        Loader::define(loader.definitions.effects, entry.key, read_effect(loader, entry.value));
    }
}

} // namespace laglab::sim
