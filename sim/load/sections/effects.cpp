#include "sim/load/sections/effect_parts.hpp"
#include "sim/load/sections/measures.hpp"
#include "sim/load/sections/scripts.hpp"
#include "sim/load/sections/sections.hpp"

namespace laglab::sim {
namespace {

using yaml::Node;

Stacking read_stacking(const Loader& loader, const Node& node) {
    const yaml::Record record(
        node, "stacking",
        {"by", "limit", "duration", "period", "expiry", "overflow", "overflow_effects"});
    Stacking stacking;
    record.choose("by", stacking.by, {"target", "source"});
    record.read("limit", stacking.limit, yaml::read_small_count);
    record.choose("duration", stacking.duration, {"refresh", "keep", "extend"});
    record.choose("period", stacking.resets_period, {"keep", "reset"});
    record.choose("expiry", stacking.expiry, {"clear", "remove-one", "refresh"});
    if (record.find("limit") == nullptr) {
        record.forbid({"overflow", "overflow_effects"}, "needs a 'limit'");
    }
    record.choose("overflow", stacking.overflow, {"apply", "deny", "clear"});
    stacking.overflow_effects = loader.effects(record, "overflow_effects");
    return stacking;
}

Duration read_period(const Node& node) {
    const Duration period = yaml::read_duration(node);
    if (period < std::chrono::milliseconds(1)) {
        yaml::fail_expecting(node, "a period of at least 1ms");
    }
    return period;
}

GrantedAbility read_granted_ability(const Loader& loader, const Node& node) {
    if (!node.is(Node::Kind::map)) {
        return {loader.ability(node)};
    }
    const yaml::Record record(node, "a granted ability", {"ability", "on_removal"});
    GrantedAbility granted{loader.ability(record.require("ability"))};
    record.choose("on_removal", granted.on_removal, {"cancel", "finish", "keep"});
    return granted;
}

void read_timing(const yaml::Record& record, EffectDefinition& effect) {
    if (const Node* duration = record.find("duration");
        duration != nullptr && duration->text != "instant") {
        effect.duration = read_lifetime(*duration);
    }
    if (!effect.duration) {
        record.forbid({"period", "stacking", "grants_tags", "ongoing", "immune_to",
                       "grants_abilities", "reactions", "after_logout", "aura"},
                      "does nothing on an instant effect; give the effect a 'duration'");
    }
    record.read("period", effect.period, read_period);
    if (!effect.period) {
        record.forbid({"execute_on_apply", "on_resume"},
                      "is for periodic effects; give the effect a 'period'");
    }
    if (effect.duration && !effect.period) {
        record.forbid(
            {"execution", "execution_file"},
            "runs only for an instant effect or a tick; drop 'duration', or add a 'period'");
    }
    record.read("execute_on_apply", effect.execute_on_apply, yaml::read_bool);
    record.choose("on_resume", effect.on_resume, {"keep", "reset", "execute"});
    record.choose("after_logout", effect.after_logout, {"lost", "paused", "running"});
}

void read_tags(Loader& loader, const yaml::Record& record, EffectDefinition& effect) {
    effect.granted_tags = loader.tags(record, "grants_tags");
    effect.cues = loader.tags(record, "cues");
    effect.tags = loader.tags(record, "tags");
    effect.to_apply = loader.requirements(record);
    effect.immunities = loader.tags(record, "immune_to");
    effect.removes = loader.tags(record, "removes");
    if (const Node* ongoing = record.find("ongoing")) {
        effect.ongoing =
            loader.requirements({*ongoing, "ongoing requirements", {"requires", "blocked_by"}});
        if (loader.definitions.first_match(effect.granted_tags, effect.ongoing.blocking)) {
            ongoing->fail(
                "this effect grants a tag that inhibits it; use another tag for one of the two");
        }
    }
}

Aura read_aura(const Loader& loader, const Node& node) {
    const yaml::Record record(node, "an aura", {"radius", "effect", "affects"});
    Aura aura{read_length(record.require("radius")), loader.effect(record.require("effect"))};
    read_affects(record, aura.affects);
    const EffectDefinition& kept = loader.definitions.effects[aura.effect];
    if (kept.duration != forever || kept.stacking) {
        record.require("effect").fail("an aura decides when its effect ends, and gives it once; "
                                      "give that effect 'duration: infinite' and no 'stacking'");
    }
    return aura;
}

void load_effect(Loader& loader, const yaml::Entry& entry) {
    const yaml::Record record(
        entry.value, "an effect",
        {"duration",  "period",           "execute_on_apply", "stacking",     "modifiers",
         "execution", "execution_file",   "grants_tags",      "cues",         "tags",
         "requires",  "blocked_by",       "ongoing",          "on_resume",    "immune_to",
         "removes",   "grants_abilities", "reactions",        "after_logout", "aura"});
    const EffectId id = loader.effect(entry.key);
    EffectDefinition& effect = loader.definitions.effects[id];
    read_timing(record, effect);
    record.read("stacking", effect.stacking,
                [&](const Node& node) { return read_stacking(loader, node); });
    for (const Node& modifier : record.items("modifiers")) {
        effect.modifiers.push_back(read_modifier(loader, modifier, id));
    }
    load_script(loader.scenario, record, "execution", {ScriptRole::execution, index_of(id)});
    read_tags(loader, record, effect);
    for (const Node& granted : record.items("grants_abilities")) {
        effect.granted_abilities.push_back(read_granted_ability(loader, granted));
        loader.verbs_used.emplace("grant");
    }
    for (const Node& reaction : record.items("reactions")) {
        effect.reactions.push_back(read_reaction(loader, reaction, effect));
    }
}

} // namespace

Duration read_lifetime(const Node& node) {
    return node.text == "infinite" ? forever : yaml::read_positive_duration(node);
}

void load_effects(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : yaml::read_entries(document.find("effects"))) {
        load_effect(loader, entry);
    }
    // Last, because an aura asks about another effect.
    for (const yaml::Entry& entry : yaml::read_entries(document.find("effects"))) {
        if (const Node* aura = entry.value.find("aura")) {
            loader.definitions.effects[loader.effect(entry.key)].aura = read_aura(loader, *aura);
        }
    }
}

} // namespace laglab::sim
