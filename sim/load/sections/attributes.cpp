#include "sim/base/text/units.hpp"
#include "sim/load/sections/scripts.hpp"
#include "sim/load/sections/sections.hpp"

#include <fmt/core.h>

namespace laglab::sim {
namespace {

using yaml::Entry;
using yaml::Node;

constexpr int bound_chain_max = 8;

// An attribute is called by its own name where that is unique, and always by Set.Name.
std::vector<const Node*> declare_attributes(Definitions& definitions, std::span<const Entry> sets) {
    std::map<std::string_view, int> uses;
    for (const Entry& set : sets) {
        for (const Entry& attribute : yaml::read_entries(&set.value)) {
            ++uses[yaml::read_name(attribute.key)];
        }
    }
    std::vector<const Node*> bodies;
    for (const Entry& set : sets) {
        const AttributeSetId set_id = Loader::define(definitions.attribute_sets, set.key, {});
        for (const Entry& attribute : set.value.entries) {
            Node full_name = attribute.key;
            full_name.text = set.key.text + "." + attribute.key.text;
            const bool is_unique = uses[attribute.key.text] == 1;
            const AttributeId id = Loader::define(
                definitions.attributes, is_unique ? attribute.key : full_name, {.set = set_id});
            if (is_unique && !definitions.attributes.find(full_name.text)) {
                definitions.attributes.add_alias(full_name.text, id);
            }
            bodies.push_back(&attribute.value);
        }
    }
    return bodies;
}

Bound read_bound(const Loader& loader, AttributeSetId set, const Node& node) {
    if (parse_quantity(node.text)) {
        return yaml::read_number(node);
    }
    const Definitions& definitions = loader.definitions;
    const std::optional<AttributeId> sibling =
        definitions.attributes.find(definitions.attribute_sets[set].name + "." + node.text);
    return sibling ? *sibling : loader.attribute(node);
}

std::optional<MetaAttribute> read_meta(const Loader& loader, const Node& node) {
    if (!node.is(Node::Kind::map)) {
        return yaml::read_bool(node) ? std::optional(MetaAttribute{}) : std::nullopt;
    }
    const yaml::Record record(node, "a meta attribute", {"lowers", "raises", "attack", "defense"});
    const auto attribute = [&](const Node& name) { return loader.attribute(name); };
    const yaml::Entry& target = record.one_of({"lowers", "raises"});
    MetaAttribute meta{attribute(target.value), target.key.text == "lowers"};
    record.read("attack", meta.attack, attribute);
    record.read("defense", meta.defense, attribute);
    return meta;
}

void read_bounds(const Loader& loader, const yaml::Record& record, AttributeDefinition& attribute) {
    const auto bound = [&](const Node& value) { return read_bound(loader, attribute.set, value); };
    record.read("min", attribute.min, bound);
    record.read("max", attribute.max, bound);
    const auto* min = std::get_if<float>(&attribute.min);
    const auto* max = std::get_if<float>(&attribute.max);
    if (min != nullptr && max != nullptr && *min > *max) {
        record.require("min").fail("'min' is above 'max'; swap them");
    }
    record.choose("clamp", attribute.clamp, {"both", "base", "current"});
    if (!std::holds_alternative<AttributeId>(attribute.max)) {
        record.forbid({"rescale"}, "needs a 'max' that is another attribute");
    }
    record.read("rescale", attribute.rescales, yaml::read_bool);
}

void read_attribute(Loader& loader, const Node& node, AttributeId id) {
    AttributeDefinition& attribute = loader.definitions.attributes[id];
    if (!node.is(Node::Kind::map)) {
        attribute.initial = yaml::read_number(node);
        return;
    }
    const yaml::Record record(node, "an attribute",
                              {"default", "min", "max", "clamp", "rescale", "meta", "legacy",
                               "notify_always", "before_base_change", "before_change",
                               "before_execute", "after_execute"});
    record.read("default", attribute.initial, yaml::read_number);
    read_bounds(loader, record, attribute);
    record.read("meta", attribute.meta,
                [&](const Node& value) { return read_meta(loader, value); });
    if (attribute.meta && attribute.initial != 0) {
        record.require("default").fail(
            "a meta attribute is 0 between uses, so it has no 'default'");
    }
    record.read("legacy", attribute.is_legacy, yaml::read_bool);
    record.read("notify_always", attribute.notifies_always, yaml::read_bool);
    using enum ScriptRole;
    for (const auto& [key, role] : {std::pair("before_base_change", before_base_change),
                                    {"before_change", before_change},
                                    {"before_execute", before_execute},
                                    {"after_execute", after_execute}}) {
        load_script(loader.scenario, record, key, {role, index_of(id)});
    }
}

bool meta_ends(const Definitions& definitions, AttributeId attribute, int depth) {
    const std::optional<MetaAttribute>& meta = definitions.attributes[attribute].meta;
    return !meta || !meta->target ||
           (depth < bound_chain_max && meta_ends(definitions, *meta->target, depth + 1));
}

bool bounds_end(const Definitions& definitions, AttributeId attribute, int depth) {
    const auto ends = [&](const Bound& bound) {
        const auto* other = std::get_if<AttributeId>(&bound);
        return other == nullptr ||
               (depth < bound_chain_max && bounds_end(definitions, *other, depth + 1));
    };
    return ends(definitions.attributes[attribute].min) &&
           ends(definitions.attributes[attribute].max);
}

} // namespace

void load_attributes(Loader& loader, const yaml::Record& document) {
    Definitions& definitions = loader.definitions;
    const std::vector<const Node*> bodies =
        declare_attributes(definitions, yaml::read_entries(document.find("attributes")));
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        read_attribute(loader, *bodies[index], static_cast<AttributeId>(index));
    }
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const auto id = static_cast<AttributeId>(index);
        if (!meta_ends(definitions, id, 0)) {
            bodies[index]->fail("this meta attribute turns into others in a circle; let it end in "
                                "an ordinary attribute");
        }
        if (!bounds_end(definitions, id, 0)) {
            bodies[index]->fail(
                fmt::format("the bounds of {} go round in a circle, or through more "
                            "than {} attributes; make one of them a number",
                            quote(definitions.attributes[id].name), bound_chain_max));
        }
    }
}

} // namespace laglab::sim
