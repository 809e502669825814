#include "sim/loading/network_steps.hpp"

namespace laglab::sim {

Words network_verbs() {
    return {};
}

Time load_network_step(Loader& /*loader*/, const yaml::Node& node) {
    node.fail("unknown step");
}

} // namespace laglab::sim
