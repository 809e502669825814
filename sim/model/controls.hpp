// The keys and buttons with which a person plays a scenario.
#pragma once

#include <laglab/core/types.hpp>

#include <array>
#include <map>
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
    // For each player, what a person could press: the abilities with a button that the player has
    // or may be granted, and the inputs of their combos.
    std::map<ActorId, std::vector<AbilityId>> buttons{};
    std::vector<AbilityId> to_confirm{}; // Their scripts wait for a confirm or a decline.
};

} // namespace laglab::sim
