// Writing a tag defines it, so a misspelt one is a new tag that never matches.
#include "sim/load/sections/sections.hpp"

#include <fmt/core.h>

namespace laglab::sim {
namespace {

constexpr std::size_t tag_typo_edits_max = 2;

// With their parents.
std::set<TagId> with_ancestors(const Definitions& definitions, const std::vector<TagId>& tags) {
    std::set<TagId> all;
    for (const TagId tag : tags) {
        for (std::optional<TagId> step = tag; step; step = definitions.tags[*step].parent) {
            all.insert(*step);
        }
    }
    return all;
}

std::optional<std::string_view> likely_meant(const Definitions& definitions, TagId written,
                                             const std::set<TagId>& choices) {
    Words names;
    for (const TagId tag : choices) {
        names.emplace_back(definitions.tags[tag].name);
    }
    const std::string& name = definitions.tags[written].name;
    // Cooldown.Q is no slip for Cooldown.E.
    const std::size_t last_part = name.size() - (name.rfind('.') + 1);
    return nearest_spelling(name, names, std::min(last_part / 3, tag_typo_edits_max));
}

// A game asks for many tags that one scenario never grants, so only a near miss is told of.
void check_requirements(Loader& loader) {
    const Definitions& definitions = loader.definitions;
    std::vector<TagId> used;
    for (const auto& [tag, uses] : loader.other_tag_uses) {
        if (uses > 0) {
            used.push_back(tag);
        }
    }
    const std::set<TagId> possible = with_ancestors(definitions, used);
    for (const auto& [tag, place] : loader.tags_asked_for) {
        if (possible.contains(tag) || is_in_bundled_kit(place)) {
            continue;
        }
        if (const auto meant = likely_meant(definitions, tag, possible)) {
            loader.scenario.warn(place,
                                 fmt::format("nothing grants {}; did you mean {}?",
                                             quote(definitions.tags[tag].name), quote(*meant)));
        }
    }
}

void check_ability_query(Loader& loader, const yaml::Node& node, const std::set<TagId>& described) {
    const Definitions& definitions = loader.definitions;
    const std::optional<TagId> tag = definitions.tags.find(node.text);
    if (!tag || described.contains(*tag) || is_in_bundled_kit(node.place)) {
        return;
    }
    const std::string complaint = "no ability has " + quote(node.text) + " among its 'tags'; ";
    if (const auto meant = likely_meant(definitions, *tag, described)) {
        loader.scenario.warn(node.place, complaint + "did you mean " + quote(*meant) + "?");
    } else if (definitions.abilities.find(node.text)) {
        loader.scenario.warn(node.place,
                             complaint + "this takes a tag, and not the ability's name");
    }
}

} // namespace

void warn_of_idle_tags(Loader& loader, const yaml::Record& document) {
    if (!loader.scripts_compute_tags && !loader.scenario.known_tags) {
        check_requirements(loader);
    }
    std::vector<TagId> tags;
    for (const AbilityDefinition& ability : loader.definitions.abilities) {
        tags.insert(tags.end(), ability.tags.begin(), ability.tags.end());
    }
    const std::set<TagId> described = with_ancestors(loader.definitions, tags);
    for (const yaml::Entry& entry : yaml::read_entries(document.find("abilities"))) {
        for (const yaml::Entry& setting : entry.value.entries) {
            if (setting.key.text != "blocks" && setting.key.text != "cancels") {
                continue;
            }
            for (const yaml::Node& node : yaml::read_items(setting.value)) {
                check_ability_query(loader, node, described);
            }
        }
    }
}

} // namespace laglab::sim
