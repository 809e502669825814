#include "sim/load/section_table.hpp"

#include "sim/load/document.hpp"
#include "sim/load/links/link_settings.hpp"
#include "sim/load/records/types.hpp"
#include "sim/load/sections/sections.hpp"

namespace laglab::sim {
namespace {

constexpr auto include_keys = std::to_array<Key>(
    {required({"file", as::path, "The file to include."}),
     {"clamp", as::flag, "For an attribute table: its minimum and maximum clamp."},
     {"interpolation", as::interpolation, "For a curve table, whose file does not say."},
     {"encoding", as::name, "Of the file, if it is not UTF-8: a name such as `cp1252`."}});

constexpr Shape include_shape{.record = &include_form, .other = &as::path};
constexpr Shape any_value{"changes", "{}"};
constexpr Shape set_shape = map_of(attribute_shape, Shape::Names::definitions);

// In the order of their ids, which digests depend on.
yaml::Node write_tags(const Scenario& scenario) {
    return {.kind = Node::Kind::list,
            .items = mapped(names_in(scenario.definitions.tags), &text_node)};
}

constexpr auto all_sections = [] {
    using enum Merge;
    using enum SectionRule::Part;
    const auto defines = [](const Shape& shape) {
        return map_of(shape, Shape::Names::definitions);
    };
    // clang-format off
    return std::to_array<SectionRule>({
        {{"laglab", {.min = 1, .max = scenario_format_version},
          "The format's version. It is 1, which is also the default."}, own, match},
        {{"name", {"text", R"({"type": ["string", "number", "null"]})"},
          "The default is the file's name."}, own, match},
        {{"seed", {.max = UINT64_MAX}, "Of random choices. The default is 1."}, replace, match},
        {{"duration", as::duration,
          "At most 24h. The default is 2s past the last step or repetition, and covers every time "
          "that an expectation or a fault names."}, replace, match},
        {{"starts_at", as::duration,
          "The world's clock at frame 0, for [saved buffs](effects.md#saved-buffs)."},
         replace, match},
        {{"network", {.other = &link_shape},
          "[The link](network.md) of every player. The default is a perfect one."}, replace, match},
        {{"faults", list_of(fault_shape), "[Faults](network.md#faults) aimed at messages."},
         append, match},
        {{"script", list_of(step_shape), "[What happens](scenarios.md#steps), and when."},
         append, match},
        {{"expect", list_of(expectation_shape),
          "[What each machine must show](scenarios.md#expectations)."}, append, match},
        {{"allow", list_of(finding_shape), "[Findings](findings.md) to tolerate."}, append, match},
        {{"rules", {.other = &rules_shape}, "[Frame rates and switches](scenarios.md#rules)."},
         settings, match, true, write_rules},
        {{"players", defines(player_shape), "[Actors](scenarios.md#actors) that have a client."},
         names, match, true},
        {{"npcs", defines(npc_shape), "Actors that the server controls."}, names, match, true},
        {{"classes", defines(player_shape), "Keys that several actors share."}, names},
        {{"include", list_of(include_shape),
          "Files to merge in, relative to this one, and [bundled kits](arena.md#kits) such as "
          "`kit:shooter`. It also takes [Unreal's tables and tag lists](your-files.md)."}, own},
        {{"override", map_of(any_value), "Changes to what the included files define."}, own},
        {{"definitions_from", as::path,
          "Another scenario, relative to this one, whose definitions replace this file's."}, own},
        {{"tags", list_of(as::tag),
          "Tags that are written nowhere else, because a script puts them together."},
         append, game, false, write_tags},
        {{"known_tags", list_of(as::tag),
          "The only tags that may be used. See [Tag lists](your-files.md#tag-lists)."}, append},
        {{"tag_redirects", map_of(as::tag, Shape::Names::dotted),
          "From old names of tags to new ones."}, settings},
        {{"curves", defines(as::points), "[Values by level](effects.md#modifiers)."},
         names, game, true, write_curves},
        {{"attributes", defines(set_shape), "Sets of [attributes](effects.md#attributes)."},
         sets, game, true, write_attributes},
        {{"effects", defines(effect_shape),
          "[What changes attributes and grants tags](effects.md#effects)."},
         names, game, true, write_effects},
        {{"abilities", defines(ability_shape), "[What actors can do](abilities.md)."},
         names, game, true, write_abilities},
        {{"montages", defines(montage_shape), "[Animations](montages.md)."},
         names, game, true, write_montages},
        // A cue needs no entry to exist, so its name is checked once the scenario is loaded.
        {{"cues", map_of(cue_shape, Shape::Names::dotted), "How [cues](abilities.md#cues) load."},
         names, game, true, write_cues},
        {{"arena", {.other = &arena_shape}, "[The level](arena.md#the-level)."},
         settings, game, true, write_arena},
        {{"weapons", defines(weapon_shape), "[Hitscan weapons](arena.md#weapons)."},
         names, game, true, write_weapons},
        {{"projectiles", defines(projectile_shape), "[What scripts spawn](arena.md#projectiles)."},
         names, game, true, write_projectiles},
        {{"death", {.other = &death_shape}, "[When actors die and respawn](arena.md#death)."},
         settings, game, true, write_death},
        {{"hud", defines(widget_shape), "[Widgets](arena.md#death) that show an attribute, or a time left."},
         names, game, true, write_hud},
        {{"properties", defines(property_shape),
          "[Plain replicated numbers](replication.md#properties)."},
         names, game, true, write_properties},
        {{"rpcs", defines(rpc_shape), "[Calls outside abilities](replication.md#rpcs)."},
         names, game, true, write_rpcs},
        {{"libraries", defines(library_shape), "[Lua that scripts share](scripting.md#shared-lua)."},
         names, game, false, write_libraries},
        {{"controls", {.other = &controls_shape}, "The [keys](playtest.md#keys) of a playtest."},
         settings},
    });
    // clang-format on
}();

constexpr auto section_keys = keys_in(all_sections);
constexpr Form scenario_form{"a scenario", section_keys};

} // namespace

constexpr Form include_form{"an include", include_keys};
constexpr Shape scenario_shape{.record = &scenario_form};

std::span<const SectionRule> section_rules() {
    return all_sections;
}

const SectionRule* find_section(std::string_view key) {
    const auto found =
        std::ranges::find(all_sections, key, [](auto& rule) { return rule.key.name; });
    return found == all_sections.end() ? nullptr : &*found;
}

yaml::Node write_definitions(const Scenario& scenario) {
    yaml::Node root{.kind = yaml::Node::Kind::map};
    for (const SectionRule& section : all_sections) {
        yaml::Node node = section.write != nullptr ? section.write(scenario) : yaml::Node{};
        if (!node.items.empty() || !node.entries.empty()) {
            add_entry(root, section.key.name, std::move(node));
        }
    }
    return root;
}

} // namespace laglab::sim
