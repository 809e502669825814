// Finds what the path of `--set` or `--vary` names in a scenario's tree.
#pragma once

#include "sim/load/sources/paths.hpp"

namespace laglab::sim {

// The keys of the path, some of which have dots of their own, as tags and curves do. They point
// into it. A path that would change nothing is refused at `place`.
Words resolve_path(Scenario& scenario, const yaml::Node& root, const Setting& setting,
                   const Place& place);

} // namespace laglab::sim
