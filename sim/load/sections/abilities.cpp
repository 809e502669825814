#include "sim/base/text/units.hpp"
#include "sim/load/sections/scripts.hpp"
#include "sim/load/sections/sections.hpp"

#include <fmt/core.h>

namespace laglab::sim {
namespace {

using yaml::Node;

// People write the amount itself here.
EffectId read_effect_like(const Loader& loader, const Node& node, std::string_view example) {
    if (node.is(Node::Kind::map) ||
        (parse_quantity(node.text) && !loader.definitions.effects.find(node.text))) {
        yaml::fail_expecting(
            node, fmt::format("the name of an effect, defined under 'effects' as in {}", example));
    }
    return loader.effect(node);
}

EffectId read_cost(const Loader& loader, const Node& node) {
    return read_effect_like(loader, node, "Round: {modifiers: [{attribute: Ammo, add: -1}]}");
}

EffectId read_cooldown(const Loader& loader, const Node& node) {
    const EffectId effect =
        read_effect_like(loader, node, "Rest: {duration: 600ms, grants_tags: [Cooldown.Fire]}");
    if (loader.definitions.effects[effect].granted_tags.empty()) {
        node.fail(fmt::format("the cooldown {} grants no tag, so it would never block anything; "
                              "give it a 'duration' and 'grants_tags'",
                              quote(node.text)));
    }
    return effect;
}

Trigger read_trigger(Loader& loader, const Node& node) {
    const Words kinds{"event", "tag_added", "tag_present"};
    const yaml::Entry& entry = yaml::Record(node, "a trigger", kinds).one_of(kinds);
    return {yaml::read_choice<Trigger::Kind>(entry.key, "trigger", kinds), loader.tag(entry.value)};
}

void read_policies(const yaml::Record& record, AbilityDefinition& ability) {
    record.choose("policy", ability.policy,
                  {"local-predicted", "local-only", "server-initiated", "server-only"});
    record.choose(
        "security", ability.security,
        {"client-or-server", "server-only-execution", "server-only-termination", "server-only"});
    record.choose("instancing", ability.instancing, {"per-actor", "per-execution", "none"});
    if (ability.instancing != Instancing::per_actor) {
        record.forbid({"retrigger"}, "is for 'instancing: per-actor'");
    }
    if (ability.instancing == Instancing::none) {
        record.forbid({"montage", "weapon"},
                      "needs a task, and an ability that is not instanced has none");
    }
    if (ability.policy != ExecutionPolicy::local_predicted) {
        record.forbid({"batch"}, "is for 'policy: local-predicted'");
    }
    if (ability.policy == ExecutionPolicy::local_only) {
        record.forbid({"weapon"}, "needs the server to judge its hits; choose another 'policy'");
    }
    record.read("retrigger", ability.retriggers, yaml::read_bool);
    record.read("cancellable", ability.is_cancellable, yaml::read_bool);
    record.read("activate_on_grant", ability.activates_on_grant, yaml::read_bool);
    record.read("retry_while_held", ability.retries_while_held, yaml::read_bool);
    record.read("respect_client_end", ability.respects_owners_end, yaml::read_bool);
    record.read("batch", ability.batches, yaml::read_bool);
}

void load_ability(Loader& loader, const yaml::Entry& entry) {
    const yaml::Record record(entry.value, "an ability",
                              {"policy",
                               "security",
                               "instancing",
                               "retrigger",
                               "cost",
                               "cooldown",
                               "hit_costs",
                               "requires",
                               "blocked_by",
                               "can_activate",
                               "tags",
                               "owns_tags",
                               "blocks",
                               "cancels",
                               "cancellable",
                               "triggers",
                               "activate_on_grant",
                               "retry_while_held",
                               "respect_client_end",
                               "batch",
                               "montage",
                               "combo",
                               "weapon",
                               "script",
                               "script_file"});
    const AbilityId id = loader.ability(entry.key);
    AbilityDefinition& ability = loader.definitions.abilities[id];
    ability.line = entry.key.place.source_line();
    read_policies(record, ability);
    record.read("cost", ability.cost, [&](const Node& node) { return read_cost(loader, node); });
    record.read("cooldown", ability.cooldown,
                [&](const Node& node) { return read_cooldown(loader, node); });
    ability.hit_costs = loader.effects(record, "hit_costs");
    ability.to_start = loader.requirements(record);
    ability.tags = loader.tags(record, "tags");
    ability.owned_tags = loader.tags(record, "owns_tags");
    ability.blocks = loader.tags(record, "blocks");
    ability.cancels = loader.tags(record, "cancels");
    for (const Node& trigger : record.items("triggers")) {
        ability.triggers.push_back(read_trigger(loader, trigger));
    }
    record.read("montage", ability.montage, [&](const Node& node) { return loader.montage(node); });
    record.read("weapon", ability.weapon, [&](const Node& node) { return loader.weapon(node); });
    load_script(loader.scenario, record, "can_activate", {ScriptRole::can_activate, index_of(id)});
    load_script(loader.scenario, record, "script", {ScriptRole::body, index_of(id)});
}

} // namespace

void load_abilities(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : yaml::read_entries(document.find("abilities"))) {
        load_ability(loader, entry);
    }
}

} // namespace laglab::sim
