#include "sim/load/sections/loader.hpp"

#include "sim/model/names.hpp"

#include <algorithm>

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

TagId Loader::tag_asked_for(const yaml::Node& node) {
    const TagId id = tag(node);
    tags_asked_for.emplace_back(id, node.place);
    --other_tag_uses[id];
    return id;
}

bool Loader::may_be_tag(std::string_view text) const {
    return is_tag_name(text) || (scenario.known_tags && scenario.known_tags->contains(text));
}

const std::string& Loader::tag_name(const yaml::Node& node) const {
    const TagSpaces spaces = scenario.known_tags ? TagSpaces::allowed : TagSpaces::refused;
    yaml::expect(
        node.is(yaml::Node::Kind::scalar) && is_tag_name(node.text, spaces), node,
        "a tag such as Status.Stunned, with no commas, and no spaces unless a tag list has it");
    return node.text;
}

std::string Loader::listed_spelling(const std::string& name) {
    return scenario.known_tags ? first_spelling(written_tags_, name) : name;
}

TagId Loader::tag(const yaml::Node& node) {
    const std::string spelling = first_spelling(written_tags_, tag_name(node));
    // Unreal takes two such spellings for one tag, so here they must not become two in silence.
    if (!scenario.known_tags && spelling != node.text) {
        const auto same = std::ranges::mismatch(spelling, node.text).in1 - spelling.begin();
        const std::size_t end = spelling.find('.', static_cast<std::size_t>(same));
        node.fail(quote(node.text.substr(0, end)) + " differs only in case from the tag " +
                  quote(spelling.substr(0, end)) + "; spell both alike");
    }
    const TagId id = possible_tag(node);
    const std::string& name = definitions.tags[id].name;
    if (name != spelling && old_tags_used_.insert(node.text).second) {
        scenario.note(node.place, quote(node.text) + " is redirected to " + quote(name));
    }
    if (scenario.known_tags && !scenario.known_tags->contains(name)) {
        unlisted_tags.push_back({.place = node.place, .text = name});
    }
    return id;
}

TagId Loader::possible_tag(const yaml::Node& node) {
    const std::string spelling = listed_spelling(node.text);
    const auto redirect = tag_redirects.find(spelling);
    const std::string& name = redirect != tag_redirects.end() ? redirect->second : spelling;
    // No studio's list has the tags of laglab's own kits.
    if (is_in_bundled_kit(node.place)) {
        allow_tag(name);
    }
    try {
        const TagId id = definitions.add_tag(name);
        if (!definitions.tags.find(node.text)) {
            definitions.tags.add_alias(node.text, id);
        }
        ++other_tag_uses[id];
        return id;
    } catch (const std::invalid_argument& error) {
        node.fail(error.what());
    }
}

void Loader::allow_tag(const std::string& name) {
    for (std::size_t dot = 0; scenario.known_tags && dot != std::string::npos;) {
        dot = name.find('.', dot + 1);
        scenario.known_tags->insert(listed_spelling(name.substr(0, dot)));
    }
}

TagId Loader::mentioned_tag(const yaml::Node& node) {
    const bool may_be_new =
        scripts_compute_tags || scenario.known_tags || tag_redirects.contains(node.text);
    return may_be_new ? tag(node) : find(definitions.tags, "tag", node);
}

} // namespace laglab::sim
