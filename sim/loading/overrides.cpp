#include "sim/loading/overrides.hpp"

#include "sim/loading/link_spec.hpp"
#include "sim/loading/paths.hpp"
#include "sim/text/words.hpp"

namespace laglab::sim {
namespace {

using yaml::Node;

void drop_players_networks(Node& root) {
    for (const char* section : {"players", "classes"}) {
        if (Node* players = root.find(section)) {
            for (yaml::Entry& player : players->entries) {
                std::erase_if(player.value.entries,
                              [](const yaml::Entry& entry) { return entry.key.text == "network"; });
            }
        }
    }
}

} // namespace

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
        drop_players_networks(root);
    }
    for (const std::string& setting : overrides.settings) {
        assign_setting(root, setting, option("--set", setting));
    }
    // Always a source, because a runner gives its children a seed, and all must number files alike.
    if (const Place place = option("--seed", overrides.seed.value_or("")); overrides.seed) {
        assign_path(root, "seed", scalar_node(place, *overrides.seed), place);
    }
    if (overrides.fixes) {
        Node list{.kind = Node::Kind::list, .place = option("--fixes", *overrides.fixes)};
        for (const std::string_view fix : split(*overrides.fixes, ',')) {
            list.items.push_back(scalar_node(list.place, fix));
        }
        assign_path(root, "rules.fixes", list, list.place);
    }
}

} // namespace laglab::sim
