// What a scenario does to its links and connections as it runs.
#pragma once

namespace laglab::sim {

struct NetworkPlan {};

} // namespace laglab::sim
