#pragma once

#include "core/base/assert.hpp"

#include <algorithm>
#include <vector>

namespace laglab::core {

// A sorted set that keeps its memory when it is cleared.
template <class Item>
class SmallSet : std::vector<Item> {
    using List = std::vector<Item>;

public:
    using List::back, List::begin, List::clear, List::empty, List::end, List::front;

    void add(Item item) {
        if (const auto at = std::lower_bound(begin(), end(), item); at == end() || *at != item) {
            List::insert(at, item);
        }
    }
    void remove(Item item) {
        const auto [first, last] = std::equal_range(begin(), end(), item);
        List::erase(first, last);
    }
};

// A list that knows which of its items were edited, as FFastArraySerializer does. So showing or
// publishing a change takes no longer for all that has not changed.
template <class Item>
class Tracked : std::vector<Item> {
    using List = std::vector<Item>;

public:
    using List::List, List::size;

    // Each is cleared by its one reader, `Views` or `Publisher`.
    mutable SmallSet<std::size_t> unshown;
    mutable SmallSet<std::size_t> unpublished;

    [[nodiscard]] auto begin() const { return List::begin(); }
    [[nodiscard]] auto end() const { return List::end(); }
    const Item& operator[](std::size_t index) const {
        LAGLAB_ASSERT(index < size());
        return List::operator[](index);
    }
    // Grows the list if need be. Do not keep the reference across a refresh.
    Item& edit(std::size_t index) {
        List::resize(std::max(size(), index + 1));
        unshown.add(index);
        unpublished.add(index);
        return List::operator[](index);
    }
};

} // namespace laglab::core
