#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace laglab::core {

enum class Side : std::uint8_t { this_machine, other_machine };

// A body runs on two machines, so one of them may hear of an action from both runs. This pairs the
// two, so that the action is done once, whichever comes first.
template <class Action>
class Pairing {
public:
    // False if the other side has done it already.
    bool is_first(const Action& action, Side side) {
        const auto twin = std::ranges::find_if(unpaired_, [&](const auto& other) {
            return other.first == action && other.second != side;
        });
        if (twin != unpaired_.end()) {
            unpaired_.erase(twin);
            return false;
        }
        if (unpaired_.size() == unpaired_max) {
            unpaired_.erase(unpaired_.begin());
        }
        unpaired_.emplace_back(action, side);
        return true;
    }

private:
    // What only one run does is never paired, so the oldest are forgotten.
    static constexpr std::size_t unpaired_max = 512;

    std::vector<std::pair<Action, Side>> unpaired_;
};

} // namespace laglab::core
