#include "sim/load/overrides.hpp"

#include "sim/base/text/words.hpp"
#include "sim/load/document.hpp"
#include "sim/load/links/link_settings.hpp"
#include "sim/load/links/link_spec.hpp"
#include "sim/load/setting_path.hpp"
#include "sim/load/sources/paths.hpp"

namespace laglab::sim {
namespace {

using yaml::Node;

// The players and classes that have a `network` of their own.
std::vector<Node*> link_owners(Node& root) {
    std::vector<Node*> owners;
    for (const char* section : {"players", "classes"}) {
        if (Node* players = root.find(section)) {
            for (yaml::Entry& player : players->entries) {
                if (player.value.find("network") != nullptr) {
                    owners.push_back(&player.value);
                }
            }
        }
    }
    return owners;
}

// "rtt=200ms" is for every link and both directions, so nothing that is more specific may hide it.
void set_on_every_link(Node& root, std::string_view key, const std::string& setting,
                       const Place& place) {
    std::vector<Node*> owners = link_owners(root);
    owners.push_back(&root);
    for (Node* owner : owners) {
        assign_setting(*owner, "network." + setting, place);
        for (const char* direction : {"up", "down"}) {
            if (Node* way = owner->find("network")->find(direction)) {
                way->erase(key == "rtt" ? "delay" : key);
            }
        }
    }
}

void apply_setting(Scenario& scenario, Node& root, const std::string& setting, const Place& place) {
    const std::string key = setting.substr(0, setting.find_first_of(".="));
    if (key != setting && link_shape.record->find(key) != nullptr) {
        set_on_every_link(root, key, setting, place);
    } else {
        const Setting parsed = parse_setting(setting, place);
        assign_path(root, resolve_path(scenario, root, parsed, place), parsed.value, place);
    }
}

} // namespace

std::vector<std::pair<std::string, std::string>> changes_of(const Overrides& overrides) {
    std::vector<std::pair<std::string, std::string>> changes;
    if (overrides.net) {
        changes.emplace_back("--net", *overrides.net);
    }
    if (overrides.fixes) {
        changes.emplace_back("--fixes", *overrides.fixes);
    }
    if (overrides.encoding) {
        changes.emplace_back("--encoding", *overrides.encoding);
    }
    for (const std::string& setting : overrides.settings) {
        changes.emplace_back("--set", setting);
    }
    return changes;
}

void apply_overrides(Scenario& scenario, Node& root, const Overrides& overrides) {
    const auto option = [&](std::string_view name, const std::string& value) {
        return option_place(scenario, name, value);
    };
    if (overrides.net) {
        const Place place = option("--net", *overrides.net);
        const Node document = read_net_option(scenario, *overrides.net, place);
        const Node* network = document.find("network");
        if (network == nullptr) {
            document.fail("this file has no 'network', which is all that --net takes from it here");
        }
        assign_path(root, "network", *network, place);
        for (Node* owner : link_owners(root)) {
            owner->erase("network");
        }
    }
    for (const std::string& setting : overrides.settings) {
        apply_setting(scenario, root, setting, option("--set", setting));
        take_definitions(scenario, root); // At once, so that later settings can change them.
    }
    // Always a source, because a runner gives its children a seed, and all must number files alike.
    if (const Place place = option("--seed", overrides.seed.value_or("")); overrides.seed) {
        assign_path(root, "seed", scalar_node(place, *overrides.seed), place);
    }
    if (overrides.fixes) {
        Node list{.kind = Node::Kind::list, .place = option("--fixes", *overrides.fixes)};
        for (const std::string_view fix : split(*overrides.fixes, ',')) {
            list.items.push_back(scalar_node(list.place, trim(fix)));
        }
        assign_path(root, "rules.fixes", list, list.place);
    }
}

} // namespace laglab::sim
