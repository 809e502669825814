#include "sim/load/sections/effect_parts.hpp"
#include "sim/load/sections/measures.hpp"
#include "sim/load/sections/scripts.hpp"
#include "sim/load/sections/sections.hpp"
#include "sim/model/names.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

using yaml::Node;

// Far above any real effect, and low enough for an effect's state to fit one packet.
constexpr std::size_t modifiers_max = 200;

void read_formula(Loader& loader, const Node& node, EffectId effect, Modifier& modifier) {
    const yaml::Record record(node, "a magnitude",
                              {"curve", "attribute", "set_by_caller", "custom", "of", "snapshot",
                               "coefficient", "pre_add", "post_add"});
    modifier.magnitude = 1;
    record.read("coefficient", modifier.magnitude, yaml::read_number);
    record.read("pre_add", modifier.pre_add, yaml::read_number);
    record.read("post_add", modifier.post_add, yaml::read_number);

    const auto& [key, value] = record.one_of({"curve", "attribute", "set_by_caller", "custom"});
    if (key.text == "attribute") {
        CapturedAttribute captured{loader.attribute(value)};
        record.choose("of", captured.of, {"source", "target"});
        record.read("snapshot", captured.is_snapshot, yaml::read_bool);
        modifier.factor = captured;
        return;
    }
    record.forbid({"of", "snapshot"}, "goes with 'attribute'");
    if (key.text == "curve") {
        modifier.factor = loader.curve(value);
    } else if (key.text == "set_by_caller") {
        modifier.factor = SetByCaller{loader.tag(value)};
    } else {
        modifier.factor = CustomCalculation{};
        load_script(loader.scenario, record, "custom",
                    {ScriptRole::magnitude, index_of(effect),
                     loader.definitions.effects[effect].modifiers.size()});
    }
}

} // namespace

Modifier read_modifier(Loader& loader, const Node& node, EffectId effect) {
    if (loader.definitions.effects[effect].modifiers.size() == modifiers_max) {
        node.fail("an effect may have at most " + std::to_string(modifiers_max) + " modifiers");
    }
    Words keys = operation_names();
    keys.emplace_back("attribute");
    const yaml::Record record(node, "a modifier", keys);
    const yaml::Entry& operation = record.one_of(operation_names());
    Modifier modifier{loader.attribute(record.require("attribute")),
                      yaml::read_choice<Operation>(operation.key, "operation", operation_names())};
    const EffectDefinition& definition = loader.definitions.effects[effect];
    if (loader.definitions.attributes[modifier.attribute].meta && definition.duration &&
        !definition.period) {
        record.require("attribute")
            .fail("a meta attribute does something only in an instant effect or a tick; "
                  "drop 'duration', or add a 'period'");
    }
    if (operation.value.is(Node::Kind::map)) {
        read_formula(loader, operation.value, effect, modifier);
    } else {
        modifier.magnitude = yaml::read_number(operation.value);
    }
    return modifier;
}

void load_curves(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : yaml::read_entries(document.find("curves"))) {
        Loader::define(loader.definitions.curves, entry.key,
                       read_curve(entry.value, yaml::read_number));
    }
}

} // namespace laglab::sim
