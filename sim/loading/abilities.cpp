#include "sim/loading/scripts.hpp"
#include "sim/loading/sections.hpp"

#include <fmt/core.h>

namespace laglab::sim {
namespace {

using yaml::Node;

EffectId read_cooldown(const Loader& loader, const Node& node) {
    const EffectId effect = loader.effect(node);
    if (loader.definitions.effects[effect].granted_tags.empty()) {
        node.fail(fmt::format("the cooldown {} grants no tag, so it would never block anything; "
                              "give it a 'duration' and 'grants_tags'",
                              quote(node.text)));
    }
    return effect;
}

void load_ability(Loader& loader, const yaml::Entry& entry) {
    const yaml::Record record(
        entry.value, "an ability",
        {"policy", "cost", "cooldown", "requires", "blocked_by", "script", "script_file"});
    AbilityDefinition ability{.line = entry.key.place.source_line()};
    record.read("policy", ability.policy, [](const Node& node) {
        return yaml::read_choice<ExecutionPolicy>(
            node, "policy", {"local-predicted", "local-only", "server-initiated", "server-only"});
    });
    record.read("cost", ability.cost, [&](const Node& node) { return loader.effect(node); });
    record.read("cooldown", ability.cooldown,
                [&](const Node& node) { return read_cooldown(loader, node); });
    ability.required_tags = loader.tags(record, "requires");
    ability.blocking_tags = loader.tags(record, "blocked_by");
    const AbilityId id = Loader::define(loader.definitions.abilities, entry.key, ability);

    if (const Node* script = record.find("script")) {
        record.forbid({"script_file"}, "cannot stand beside 'script'; keep one of the two");
        loader.scenario.scripts.push_back({id, read_script(*script)});
    } else if (const Node* file = record.find("script_file")) {
        loader.scenario.scripts.push_back({id, read_script_file(loader.scenario, *file)});
    }
}

} // namespace

void load_abilities(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : yaml::read_entries(document.find("abilities"))) {
        load_ability(loader, entry);
    }
}

} // namespace laglab::sim
