#include "sim/base/text/units.hpp"
#include "sim/load/records/types.hpp"
#include "sim/load/sections/sections.hpp"

namespace laglab::sim {
namespace {

// clang-format off
constexpr auto combo_link_table = table_of<ComboLink>("a combo link", {
    row<as::ability, &ComboLink::input>("input", "A press of that ability's button."),
    row<as::tag, &ComboLink::tag>("tag", "The actor has it."),
    Key{"between", as::interval,
        "When an `input` or a `tag` counts. The default is the whole section."},
    Key{"delay", as::duration, "That much of the section has played."},
    Key{"to", as::name, "The section to jump to."},
    row<as::ability, &ComboLink::ability>("ability",
        "Another ability to activate, at `to` in its own montage. If it starts, this one ends."),
    row<as::effect, &ComboLink::cost>("cost", "What a jump must pay, which is predicted."),
});
// clang-format on

constexpr Shape combo_links_shape = list_of(as::record<combo_link_table>);

void read_conditions(const yaml::Record& record, ComboLink& link) {
    if (const Node* delay = record.find("delay")) {
        record.forbid({"input", "between"},
                      "cannot be used with 'delay'; for an input, use 'between'");
        link.opens = yaml::read_duration(*delay);
    } else if (!link.input && !link.tag) {
        record.node().fail("a link needs a condition: input, delay or tag");
    }
    if (const Node* between = record.find("between")) {
        std::tie(link.opens, link.closes) = yaml::read_interval(*between);
    }
}

ComboLink read_link(Loader& loader, const Node& node, MontageId montage, SectionId from) {
    ComboLink link{from};
    const yaml::Record record = combo_link_table.read(loader, node, link);
    read_conditions(record, link);
    const MontageDefinition& definition = loader.definitions.montages[montage];
    const Duration length = definition.end_of(from) - definition.start_of(from);
    if (link.opens >= length) {
        node.fail(
            "this link would open after its section is over; times count from the section's start, "
            "and it lasts " +
            format_time(length));
    }

    if (!link.ability) {
        link.to = loader.section(montage, record.require("to"));
        return link;
    }
    record.forbid({"cost"}, "cannot be used with 'ability', which has a cost of its own");
    const AbilityDefinition& next = loader.definitions.abilities[*link.ability];
    if (const Node* to = record.find("to")) {
        if (!next.montage) {
            to->fail(quote(next.name) + " has no 'montage' to have a section in");
        }
        link.to = loader.section(*next.montage, *to);
    }
    return link;
}

void load_combo(Loader& loader, AbilityId id, const Node& table) {
    AbilityDefinition& ability = loader.definitions.abilities[id];
    if (!ability.montage) {
        table.fail("a combo links the sections of a montage; give the ability a 'montage'");
    }
    const MontageId montage = *ability.montage;
    for (const yaml::Entry& section : yaml::read_entries(&table)) {
        const SectionId from = loader.section(montage, section.key);
        for (const Node& node : yaml::read_items(section.value)) {
            const ComboLink& link =
                ability.combo.emplace_back(read_link(loader, node, montage, from));
            if (link.ability == id) {
                node.fail("to go on in the same ability, leave out 'ability'");
            }
            if (link.ability &&
                loader.definitions.abilities[*link.ability].policy >=
                    ExecutionPolicy::server_initiated &&
                link.to) {
                node.fail("only the owner knows which section a link leads to, so the ability must "
                          "be one that the owner starts; drop 'to', or change its 'policy'");
            }
        }
    }
}

} // namespace

constexpr Shape combo_shape = map_of(combo_links_shape);

Node write_combo(const Scenario& scenario, const AbilityDefinition& ability) {
    const Definitions& definitions = scenario.definitions;
    const auto name_in = [&](const AbilityDefinition& owner, SectionId section) {
        return definitions.montages[owner.montage.value()].sections.at(index_of(section)).name;
    };
    Node combo;
    for (const ComboLink& link : ability.combo) {
        Node map = write_record<combo_link_table>(scenario, link);
        if (link.closes != forever) {
            add_entry(map, "between", node_of(std::pair(link.opens, link.closes)));
        } else if (!link.input && (!link.tag || link.opens != Duration{0})) {
            add_entry(map, "delay", node_of(link.opens));
        }
        if (link.to) {
            const auto& owner = link.ability ? definitions.abilities[*link.ability] : ability;
            add_entry(map, "to", text_node(name_in(owner, *link.to)));
        }
        combo.find_or_add(name_in(ability, link.from), {}).as_list().push_back(std::move(map));
    }
    return combo;
}

void load_combos(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : document.entries("abilities")) {
        if (const Node* table = entry.value.find("combo")) {
            load_combo(loader, loader.ability(entry.key), *table);
        }
    }
}

} // namespace laglab::sim
