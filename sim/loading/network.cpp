#include "sim/loading/profiles.hpp"
#include "sim/loading/sections.hpp"

namespace laglab::sim {
namespace {

using yaml::Node;

Duration read_latency(const Node& node) {
    const Duration latency = yaml::read_duration(node);
    if (latency > std::chrono::minutes(10)) {
        yaml::fail_expecting(node, "at most 10min");
    }
    return latency;
}

net::LinkSettings read_profile(const Node& node) {
    const Profile& profile = profiles.at(yaml::read_position(node, "profile", profile_names()));
    return {profile.each_way, profile.each_way};
}

void read_faults(const yaml::Record& record, net::DirectionSettings& direction) {
    record.read("jitter", direction.jitter, read_latency);
    record.read("loss", direction.loss, yaml::read_rate);
}

void read_direction(const Node* node, net::DirectionSettings& direction) {
    if (node != nullptr) {
        const yaml::Record record(*node, "one direction of a link", {"delay", "jitter", "loss"});
        record.read("delay", direction.delay, read_latency);
        read_faults(record, direction);
    }
}

// `link`, with whatever the node changes of it.
net::LinkSettings read_link(const Node* node, net::LinkSettings link) {
    if (node == nullptr) {
        return link;
    }
    if (node->is(Node::Kind::scalar)) {
        return read_profile(*node);
    }
    const yaml::Record record(*node, "a link", {"profile", "rtt", "jitter", "loss", "up", "down"});
    record.read("profile", link, read_profile);
    if (const Node* rtt = record.find("rtt")) {
        const Duration round_trip = read_latency(*rtt);
        link.up.delay = round_trip / 2;
        link.down.delay = round_trip - link.up.delay;
    }
    read_faults(record, link.up);
    read_faults(record, link.down);
    read_direction(record.find("up"), link.up);
    read_direction(record.find("down"), link.down);
    return link;
}

} // namespace

void load_network(Loader& loader, const yaml::Record& document) {
    const net::LinkSettings shared = read_link(document.find("network"), {});
    for (Client& client : loader.scenario.clients) {
        const Node* player = document.require("players").find(client.player);
        client.link = read_link(player->find("network"), shared);
    }
}

} // namespace laglab::sim
