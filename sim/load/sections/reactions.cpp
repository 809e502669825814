#include "sim/load/records/types.hpp"
#include "sim/load/sections/sections.hpp"

namespace laglab::sim {
namespace {

using Filter = Reaction::Filter;

Duration read_signed_duration(const Node& node) {
    Node size = node;
    const bool is_negative = size.text.starts_with('-');
    size.text.erase(0, is_negative ? 1 : 0);
    return is_negative ? -yaml::read_duration(size) : yaml::read_duration(size);
}

constexpr Type as_signed_duration{as::duration, read_signed_duration};
constexpr const auto& as_party = as::word<"holder instigator source">;

// clang-format off
constexpr auto filter_table = table_of<Filter>("a filter", {
    row<as_party, &Filter::actor>("actor", "The party that it is about."),
    row<as::word<"any player npc">, &Filter::kind>("is", "What that actor must be."),
    row<as::tag_asked_for, &Filter::tags, &TagRequirements::required>("requires",
        "It must have all of these."),
    row<as::tag_asked_for, &Filter::tags, &TagRequirements::blocking>("blocked_by",
        "It must have none of these."),
});

constexpr auto reaction_table = table_of<Reaction>("a reaction", {
    required(row<as::tag, &Reaction::event>("event", "The event's tag, or a parent of it.")),
    row<as::count, &Reaction::from_stacks>("from_stacks", "The least stacks."),
    row<as::record<filter_table>, &Reaction::filter>("filter", "A condition on one party."),
    row<as::effect, &Reaction::effects>("apply", "Effects to apply."),
    row<as::ability, &Reaction::abilities>("activate", "Abilities to activate."),
    row<as_party, &Reaction::by>("by", "The party that applies and activates."),
    row<as_party, &Reaction::to>("to", "The party that gets the effects."),
    row<as::lifetime, &Reaction::duration>("duration",
        "For the applied effects, in place of their own."),
    row<as_signed_duration, &Reaction::extension>("extend",
        "Added to the reacting effect's remaining time. It may be negative."),
    row<as::flag, &Reaction::consumes>("consume", "Removes the reacting effect."),
});
// clang-format on

} // namespace

constexpr Shape reaction_shape{.record = &form_of<reaction_table>};

Reaction read_reaction(Loader& loader, const Node& node) {
    return read_record<reaction_table>(loader, node);
}

Node write_reaction(const Scenario& scenario, const Reaction& reaction) {
    return write_record<reaction_table>(scenario, reaction);
}

void check_reactions(const yaml::Record& record, const EffectDefinition& effect) {
    const int stacks_max =
        effect.stacking ? effect.stacking->limit.value_or(Stacking::stacks_max) : 1;
    for (std::size_t index = 0; index < effect.reactions.size(); ++index) {
        const Reaction& reaction = effect.reactions[index];
        const yaml::Record own = form_of<reaction_table>.open(record.items("reactions")[index]);
        if (reaction.from_stacks > stacks_max) {
            own.require("from_stacks")
                .fail("the effect never has this many stacks; give it 'stacking' with a higher "
                      "'limit'");
        }
        own.forbid_if(reaction.effects.empty(), {"to", "duration"},
                      "is about the effects under 'apply', and there are none");
        own.forbid_if(effect.duration == forever, {"extend"}, "does nothing to an infinite effect");
        if (reaction.effects.empty() && reaction.abilities.empty() && !reaction.consumes &&
            reaction.extension == Duration{0}) {
            own.node().fail("a reaction needs something to do: apply, activate, extend or consume");
        }
    }
}

} // namespace laglab::sim
