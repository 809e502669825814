#include "sim/load/sections/effect_parts.hpp"

namespace laglab::sim {
namespace {

using yaml::Node;

Words party_names() {
    return {"holder", "instigator", "source"};
}

Reaction::Filter read_filter(Loader& loader, const Node& node) {
    const yaml::Record record(node, "a filter", {"actor", "is", "requires", "blocked_by"});
    Reaction::Filter filter{.tags = loader.requirements(record)};
    record.choose("actor", filter.actor, party_names());
    record.choose("is", filter.kind, {"any", "player", "npc"});
    return filter;
}

Duration read_signed_duration(const Node& node) {
    Node size = node;
    const bool is_negative = size.text.starts_with('-');
    size.text.erase(0, is_negative ? 1 : 0);
    return is_negative ? -yaml::read_duration(size) : yaml::read_duration(size);
}

} // namespace

Reaction read_reaction(Loader& loader, const Node& node, const EffectDefinition& effect) {
    const yaml::Record record(node, "a reaction",
                              {"event", "from_stacks", "filter", "by", "to", "apply", "activate",
                               "duration", "extend", "consume"});
    Reaction reaction{loader.tag(record.require("event"))};
    record.read("from_stacks", reaction.from_stacks, yaml::read_small_count);
    if (reaction.from_stacks >
        (effect.stacking ? effect.stacking->limit.value_or(Stacking::stacks_max) : 1)) {
        record.require("from_stacks")
            .fail(
                "the effect never has this many stacks; give it 'stacking' with a higher 'limit'");
    }
    record.read("filter", reaction.filter,
                [&](const Node& value) { return read_filter(loader, value); });
    record.choose("by", reaction.by, party_names());
    record.choose("to", reaction.to, party_names());
    reaction.effects = loader.effects(record, "apply");
    if (reaction.effects.empty()) {
        record.forbid({"to", "duration"}, "is about the effects under 'apply', and there are none");
    }
    for (const Node& ability : record.items("activate")) {
        reaction.abilities.push_back(loader.ability(ability));
    }
    record.read("duration", reaction.duration, read_lifetime);
    if (effect.duration == forever) {
        record.forbid({"extend"}, "does nothing to an infinite effect");
    }
    record.read("extend", reaction.extension, read_signed_duration);
    record.read("consume", reaction.consumes, yaml::read_bool);
    if (reaction.effects.empty() && reaction.abilities.empty() && !reaction.consumes &&
        reaction.extension == Duration{0}) {
        node.fail("a reaction needs something to do: apply, activate, extend or consume");
    }
    return reaction;
}

} // namespace laglab::sim
