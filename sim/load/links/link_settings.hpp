#pragma once

#include "sim/load/records/shape.hpp"

#include <laglab/net/link.hpp>

namespace laglab::sim {

extern const Shape link_shape;

// `link`, with whatever the node changes of it. The node may be null. Throws InputError.
net::LinkSettings read_link(const yaml::Node* node, net::LinkSettings link = {});

// A duration of at most 10min.
Duration read_latency(const yaml::Node& node);

} // namespace laglab::sim
