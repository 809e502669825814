#include "sim/load/links/link_settings.hpp"
#include "sim/load/sections/faults.hpp"
#include "sim/load/sections/network_steps.hpp"
#include "sim/load/sections/sections.hpp"

namespace laglab::sim {

void load_network(Loader& loader, const yaml::Record& document) {
    const net::LinkSettings shared = read_link(document.find("network"));
    for (Client& client : loader.scenario.clients) {
        const yaml::Node* player = document.require("players").find(client.player);
        client.link = read_link(player->find("network"), shared);
    }
    plan_network_steps(loader, document);
    for (const yaml::Node& fault : document.items("faults")) {
        loader.scenario.network_plan.faults.push_back(read_fault(loader, fault));
    }
}

} // namespace laglab::sim
