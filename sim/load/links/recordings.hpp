// Recordings of networks, as a scenario holds them: numbers of milliseconds in one text.
#pragma once

#include "sim/base/yaml/node.hpp"
#include "sim/load/recorded/delivery_trace.hpp"
#include "sim/load/recorded/ping_log.hpp"

#include <laglab/net/link.hpp>

namespace laglab::sim {

// "28.4 31 lost 30".
std::string pings_text(const PingLog& log);
// "1 1 5 9".
std::string deliveries_text(const DeliveryTrace& trace);

// These two read such a text. Each throws InputError.
void read_pings(const yaml::Node& node, net::DirectionSettings& direction);
void read_deliveries(const yaml::Node& node, net::DirectionSettings& direction);

} // namespace laglab::sim
