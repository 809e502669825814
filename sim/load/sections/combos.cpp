#include "sim/base/text/units.hpp"
#include "sim/load/sections/sections.hpp"

namespace laglab::sim {
namespace {

using yaml::Node;

void read_conditions(Loader& loader, const yaml::Record& record, const Node& node,
                     ComboLink& link) {
    if (const Node* delay = record.find("delay")) {
        record.forbid({"input", "between"},
                      "cannot stand beside 'delay'; for an input, use 'between'");
        link.opens = yaml::read_duration(*delay);
    } else if (record.find("input") == nullptr && record.find("tag") == nullptr) {
        node.fail("a link needs a condition: input, delay or tag");
    }
    if (const Node* between = record.find("between")) {
        std::tie(link.opens, link.closes) = yaml::read_interval(*between);
    }
    record.read("input", link.input, [&](const Node& name) { return loader.ability(name); });
    record.read("tag", link.tag, [&](const Node& name) { return loader.tag(name); });
}

ComboLink read_link(Loader& loader, const Node& node, MontageId montage, SectionId from) {
    const yaml::Record record(node, "a link",
                              {"input", "between", "delay", "tag", "to", "ability", "cost"});
    ComboLink link{from};
    read_conditions(loader, record, node, link);
    const MontageDefinition& definition = loader.definitions.montages[montage];
    const Duration length = definition.end_of(from) - definition.start_of(from);
    if (link.opens >= length) {
        node.fail(
            "this link would open after its section is over; times count from the section's start, "
            "and it lasts " +
            format_time(length));
    }

    const Node* other = record.find("ability");
    if (other == nullptr) {
        link.to = loader.section(montage, record.require("to"));
        record.read("cost", link.cost, [&](const Node& name) { return loader.effect(name); });
        return link;
    }
    record.forbid({"cost"}, "cannot stand beside 'ability', which has a cost of its own");
    const AbilityDefinition& next =
        loader.definitions.abilities[link.ability.emplace(loader.ability(*other))];
    if (const Node* to = record.find("to")) {
        if (!next.montage) {
            to->fail(quote(other->text) + " has no 'montage' to have a section in");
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
                          "be one that "
                          "the owner starts; drop 'to', or change its 'policy'");
            }
        }
    }
}

} // namespace

void load_combos(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : yaml::read_entries(document.find("abilities"))) {
        if (const Node* table = entry.value.find("combo")) {
            load_combo(loader, loader.ability(entry.key), *table);
        }
    }
}

} // namespace laglab::sim
