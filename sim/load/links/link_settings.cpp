#include "sim/load/links/link_settings.hpp"

#include "sim/base/text/units.hpp"
#include "sim/base/yaml/read.hpp"
#include "sim/load/links/profiles.hpp"
#include "sim/load/links/recordings.hpp"

#include <cmath>

namespace laglab::sim {
namespace {

using yaml::Node;

// Those that a link and one direction of it both take, after their own.
Words with_fault_keys(Words keys) {
    for (const char* key :
         {"jitter", "distribution", "loss", "burst", "duplicate", "reorder", "reorder_by",
          "corrupt", "bandwidth", "queue", "spikes", "outage", "file", "deliveries", "start"}) {
        keys.emplace_back(key);
    }
    return keys;
}

void read_profile(const Node& node, net::LinkSettings& link) {
    link.up = profiles.at(yaml::read_position(node, "profile", profile_names())).each_way;
    link.down = link.up;
}

double read_burst(const Node& node) {
    const float length = yaml::read_number(node);
    if (length != 0 && (length < 1 || length > 100'000)) {
        yaml::fail_expecting(node, "the mean number of packets lost in a row, from 1 to 100000, or "
                                   "0 for independent loss");
    }
    return length;
}

std::uint64_t read_bandwidth(const Node& node) {
    constexpr auto bits_in = std::to_array<std::pair<std::string_view, double>>({{"kbit/s", 1e3},
                                                                                 {"Mbit/s", 1e6},
                                                                                 {"Gbit/s", 1e9},
                                                                                 {"kbps", 1e3},
                                                                                 {"Mbps", 1e6},
                                                                                 {"Gbps", 1e9},
                                                                                 {"B/s", 8},
                                                                                 {"kB/s", 8e3},
                                                                                 {"MB/s", 8e6}});
    if (node.text == "unlimited") {
        return 0;
    }
    const Quantity quantity = parse_quantity(node.text).value_or(Quantity{});
    for (const auto& [unit, bits] : bits_in) {
        const double rate = quantity.number * bits;
        if (unit == quantity.unit && rate >= 1e3 && rate <= 1e11) {
            return static_cast<std::uint64_t>(std::llround(rate));
        }
    }
    yaml::fail_expecting(node, "a bandwidth from 1kbit/s to 100Gbit/s, such as 256kbit/s, 2Mbit/s "
                               "or 100kB/s, or 'unlimited'");
}

net::Spikes read_spikes(const Node& node) {
    if (node.text == "none") {
        return {};
    }
    const yaml::Record record(node, "'spikes'", {"every", "for", "delay"});
    const net::Spikes spikes{yaml::read_positive_duration(record.require("every")),
                             yaml::read_positive_duration(record.require("for")),
                             read_latency(record.require("delay"))};
    if (spikes.length >= spikes.every) {
        yaml::fail_expecting(record.require("for"), "a time shorter than 'every'");
    }
    return spikes;
}

void read_link_faults(const yaml::Record& record, net::DirectionSettings& direction) {
    // Wherever a file may be named, its contents have taken its place by now.
    record.forbid({"file"}, "cannot be read here; name it in the scenario, or with --net");
    if (const Node* deliveries = record.find("deliveries")) {
        read_deliveries(*deliveries, direction);
    }
    if (record.find("bandwidth") != nullptr) {
        direction.deliveries.reset();
    }
    record.read("start", direction.recording_start, yaml::read_duration);
    direction.is_start_fixed |= record.find("start") != nullptr;
    record.read("jitter", direction.jitter, read_latency);
    record.choose("distribution", direction.distribution, {"uniform", "normal", "exponential"});
    record.read("loss", direction.loss, yaml::read_rate);
    record.read("burst", direction.loss_burst, read_burst);
    record.read("duplicate", direction.duplicate, yaml::read_rate);
    record.read("reorder", direction.reorder, yaml::read_rate);
    record.read("reorder_by", direction.reorder_by, read_latency);
    record.read("corrupt", direction.corrupt, yaml::read_rate);
    record.read("bandwidth", direction.bits_per_second, read_bandwidth);
    record.read("queue", direction.queue, read_latency);
    record.read("spikes", direction.spikes, read_spikes);
    record.read("outage", direction.is_out, yaml::read_bool);
}

void set_delay(net::DirectionSettings& direction, Duration delay) {
    direction.delay = delay;
    direction.recorded_delays.reset();
}

void read_direction(const Node* node, net::DirectionSettings& direction) {
    if (node != nullptr) {
        const yaml::Record record(*node, "one direction of a link", with_fault_keys({"delay"}));
        if (const Node* delay = record.find("delay")) {
            set_delay(direction, read_latency(*delay));
        }
        read_link_faults(record, direction);
    }
}

Duration read_time_out(const Node& node) {
    const Duration time_out = read_latency(node);
    if (time_out < std::chrono::milliseconds(500)) {
        yaml::fail_expecting(node, "at least 500ms, since keep-alives come every 200ms");
    }
    return time_out;
}

} // namespace

Words link_keys() {
    return with_fault_keys(
        {"profile", "rtt", "up", "down", "protocol", "timeout", "ends", "pings", "ping_interval"});
}

Duration read_latency(const Node& node) {
    const Duration latency = yaml::read_duration(node);
    if (latency > std::chrono::minutes(10)) {
        yaml::fail_expecting(node, "at most 10min");
    }
    return latency;
}

net::LinkSettings read_link(const Node* node, net::LinkSettings link) {
    if (node == nullptr) {
        return link;
    }
    if (node->is(Node::Kind::scalar)) {
        read_profile(*node, link);
        return link;
    }
    const yaml::Record record(*node, "a link", link_keys());
    if (const Node* profile = record.find("profile")) {
        read_profile(*profile, link);
    }
    record.forbid({"ends"}, "goes with an ini file of Unreal's under 'file'");
    if (const Node* pings = record.find("pings")) {
        // They are all that the network did, so nothing is left of the link that they replace.
        link.up = record.find("profile") != nullptr ? link.up : net::DirectionSettings{};
        read_pings(*pings, link.up);
        link.down = link.up;
    }
    if (const Node* interval = record.find("ping_interval")) {
        link.up.recorded_every = link.down.recorded_every = yaml::read_positive_duration(*interval);
    }
    if (const Node* rtt = record.find("rtt")) {
        const Duration round_trip = read_latency(*rtt);
        set_delay(link.up, round_trip / 2);
        set_delay(link.down, round_trip - link.up.delay);
    }
    record.choose("protocol", link.protocol, {"udp", "tcp"});
    record.read("timeout", link.time_out, read_time_out);
    read_link_faults(record, link.up);
    read_link_faults(record, link.down);
    read_direction(record.find("up"), link.up);
    read_direction(record.find("down"), link.down);
    return link;
}

} // namespace laglab::sim
