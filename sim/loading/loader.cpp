#include "sim/loading/loader.hpp"

#include "sim/scenario/names.hpp"

namespace laglab::sim {

AttributeId Loader::attribute(const yaml::Node& node) const {
    const std::optional<AttributeId> id = definitions.attributes.find(yaml::read_name(node));
    if (!id) {
        node.fail(unknown_attribute(definitions, node.text));
    }
    return *id;
}

SectionId Loader::section(MontageId montage, const yaml::Node& node) const {
    const MontageDefinition& definition = definitions.montages[montage];
    const std::optional<SectionId> id = definition.find_section(yaml::read_name(node));
    if (!id) {
        node.fail(
            unknown_in(definition.sections, "section of " + definition.name + ",", node.text));
    }
    return *id;
}

std::vector<EffectId> Loader::effects(const yaml::Record& record, std::string_view key) const {
    std::vector<EffectId> ids;
    for (const yaml::Node& node : record.items(key)) {
        ids.push_back(effect(node));
    }
    return ids;
}

TagRequirements Loader::requirements(const yaml::Record& record) {
    return {tags(record, "requires"), tags(record, "blocked_by")};
}

TagId Loader::tag(const yaml::Node& node) {
    if (!node.is(yaml::Node::Kind::scalar) || !is_tag_name(node.text)) {
        yaml::fail_expecting(node, "a tag such as Status.Stunned, with no spaces or commas");
    }
    // Unreal takes two such spellings for one tag, so here they must not become two in silence.
    for (std::size_t dot = 0; dot != std::string::npos;) {
        dot = node.text.find('.', dot + 1);
        const std::string part = node.text.substr(0, dot);
        const std::string& first = written_tags_.emplace(lower_case(part), part).first->second;
        if (first != part) {
            node.fail(quote(part) + " differs only in case from the tag " + quote(first) +
                      "; spell both alike");
        }
    }
    return possible_tag(node);
}

TagId Loader::possible_tag(const yaml::Node& node) {
    try {
        return definitions.add_tag(node.text);
    } catch (const std::invalid_argument& error) {
        node.fail(error.what());
    }
}

std::vector<TagId> Loader::tags(const yaml::Record& record, std::string_view key) {
    std::vector<TagId> ids;
    for (const yaml::Node& node : record.items(key)) {
        ids.push_back(tag(node));
    }
    return ids;
}

TagId Loader::mentioned_tag(const yaml::Node& node) {
    return scripts_compute_tags ? tag(node) : find(definitions.tags, "tag", node);
}

} // namespace laglab::sim
