#pragma once

#include <laglab/core/events.hpp>

#include <vector>

namespace laglab::sim {

// A value for each attribute of each actor on each machine, found by an event about it.
template <class Value>
class AttributeGrid {
public:
    Value& operator[](const Event& event) {
        return grown(grown(on(event.machine), event.subject), index_of(event.actor));
    }

    // By attribute and then by actor, so that the few that change often lie together.
    std::vector<std::vector<Value>>& on(MachineId machine) {
        return grown(values_, index_of(machine));
    }

private:
    template <class Item>
    static Item& grown(std::vector<Item>& items, std::size_t index) {
        if (index >= items.size()) {
            items.resize(index + 1);
        }
        return items[index];
    }

    std::vector<std::vector<std::vector<Value>>> values_;
};

} // namespace laglab::sim
