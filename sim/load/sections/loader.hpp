#pragma once

#include "sim/base/yaml/read.hpp"
#include "sim/model/scenario.hpp"

#include <set>

namespace laglab::sim {

// A scenario that is being loaded, and the turning of its names into ids.
// Each function throws InputError with the nearest spelling.
class Loader {
public:
    explicit Loader(Scenario& loading) : scenario(loading), definitions(loading.definitions) {}

    Scenario& scenario;
    Definitions& definitions;
    // Some script passes a tag that it has worked out, so a tag may exist unmentioned.
    bool scripts_compute_tags = false;
    // The names that scripts call and the verbs of steps, which tell what may change in a run.
    std::set<std::string, std::less<>> verbs_used;
    std::set<AbilityId> granted_by_scripts;
    std::map<ActorId, std::set<AbilityId>> abilities_of; // For the actors that steps have named.
    std::map<AbilityId, bool> has_key;                   // For those that `controls` names.
    // From each old name to the last of its new ones.
    std::map<std::string, std::string> tag_redirects;
    // Those that were not among the scenario's known tags where they were written.
    std::vector<yaml::Node> unlisted_tags;
    // Where a tag is required or blocks, and how often each tag is written anywhere else.
    std::vector<std::pair<TagId, Place>> tags_asked_for;
    std::map<TagId, int> other_tag_uses;

    [[nodiscard]] AttributeId attribute(const yaml::Node& node) const;
    [[nodiscard]] AttributeSetId attribute_set(const yaml::Node& node) const {
        return find(definitions.attribute_sets, "attribute set", node);
    }
    [[nodiscard]] EffectId effect(const yaml::Node& node) const {
        return find(definitions.effects, "effect", node);
    }
    [[nodiscard]] MontageId montage(const yaml::Node& node) const {
        return find(definitions.montages, "montage", node);
    }
    [[nodiscard]] AbilityId ability(const yaml::Node& node) const {
        return find(definitions.abilities, "ability", node);
    }
    [[nodiscard]] ActorId actor(const yaml::Node& node) const {
        return find(definitions.actors, "actor", node);
    }
    [[nodiscard]] CurveId curve(const yaml::Node& node) const {
        return find(definitions.curves, "curve", node);
    }
    [[nodiscard]] WeaponId weapon(const yaml::Node& node) const {
        return find(definitions.weapons, "weapon", node);
    }
    [[nodiscard]] ProjectileId projectile(const yaml::Node& node) const {
        return find(definitions.projectiles, "projectile", node);
    }
    [[nodiscard]] WidgetId widget(const yaml::Node& node) const {
        return find(definitions.hud, "widget", node);
    }
    [[nodiscard]] PropertyId property(const yaml::Node& node) const {
        return find(definitions.properties, "property", node);
    }
    [[nodiscard]] RpcId rpc(const yaml::Node& node) const {
        return find(definitions.rpcs, "RPC", node);
    }
    [[nodiscard]] SectionId section(MontageId montage, const yaml::Node& node) const;
    // Writing a tag defines it.
    TagId tag(const yaml::Node& node);
    // For `requires` and `blocked_by`.
    TagId tag_asked_for(const yaml::Node& node);
    // For a string that may or may not be meant as a tag.
    TagId possible_tag(const yaml::Node& node);
    [[nodiscard]] bool may_be_tag(std::string_view text) const;
    // Checks its form, and does not define it.
    [[nodiscard]] const std::string& tag_name(const yaml::Node& node) const;
    // Unreal ignores case in tags. So with a list of tags, each part is spelt as it was at first.
    std::string listed_spelling(const std::string& name);
    // Adds it and its parents to the known tags, if there are any.
    void allow_tag(const std::string& name);
    // For expectations, where a misspelt tag would pass in silence.
    TagId mentioned_tag(const yaml::Node& node);

    // Adds a definition under the name that the key gives.
    template <class Id, class Definition>
    static Id define(Table<Id, Definition>& table, const yaml::Node& key, Definition definition) {
        definition.name = yaml::read_name(key);
        try {
            return table.add(std::move(definition));
        } catch (const std::invalid_argument& error) {
            key.fail(error.what());
        }
    }

private:
    // By their lower case. Those that are only strings in a script are not among them.
    std::map<std::string, std::string> written_tags_;
    std::set<std::string> old_tags_used_;

    template <class Id, class Definition>
    static Id find(const Table<Id, Definition>& table, std::string_view what,
                   const yaml::Node& node) {
        const std::optional<Id> id = table.find(yaml::read_name(node));
        if (!id) {
            node.fail(unknown_in(table, what, node.text));
        }
        return *id;
    }
};

inline bool is_in_bundled_kit(const Place& place) {
    return place.source->name.starts_with("kit:");
}

} // namespace laglab::sim
