#pragma once

#include "sim/base/yaml/node.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// Hashes what the machines of a run must agree on. It is taken from the tree, so that a new key
// cannot be forgotten. Comments, layout, links, steps and expectations do not count.
net::Fingerprint fingerprint_of(const Scenario& scenario, const yaml::Node& root);

} // namespace laglab::sim
