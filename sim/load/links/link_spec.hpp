// Links and their changes as they are written on a command line.
#pragma once

#include "sim/base/yaml/node.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// The document that the value of --net stands for: a file, or else `network` from those settings.
// The scenario keeps its source. Throws InputError.
yaml::Node read_net_option(Scenario& scenario, const std::string& spec, const Place& place);

struct ProxyLink {
    net::LinkSettings settings;
    net::LinkChanges changes;
    std::vector<std::string> warnings;
};

// The link of --net, changed by the steps of its file, if it is one, and by each of `changes`:
// "10s:rtt=300ms" or "10s..12s:outage=true". Throws InputError.
ProxyLink load_proxy_link(const std::optional<std::string>& net, net::Protocol protocol,
                          const std::vector<std::string>& changes);

} // namespace laglab::sim
