// The keys and buttons with which a person plays a scenario.
#pragma once

#include <laglab/core/types.hpp>

#include <array>
#include <string>

namespace laglab::sim {

struct Binding {
    AbilityId ability{};
    std::string key{};
};

// An empty key is none.
struct Controls {
    std::array<std::string, 4> moves{"W", "A", "S", "D"}; // Up, left, down and right.
    std::string confirm{};
    std::string decline{};
    std::vector<Binding> abilities{}; // A key presses all that it is bound to, in this order.
};

} // namespace laglab::sim
