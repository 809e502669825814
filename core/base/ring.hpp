#pragma once

#include "core/base/assert.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace laglab {

// A queue in one block of memory. Unlike std::deque, it leaves an item in a place that is given up,
// so a queue of buffers allocates nothing once it has gone round.
template <class Item>
class Ring {
public:
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t size() const { return size_; }
    Item& operator[](std::size_t index) { return places_[place_of(index)]; }
    const Item& operator[](std::size_t index) const { return places_[place_of(index)]; }
    Item& front() { return (*this)[0]; }
    [[nodiscard]] const Item& front() const { return (*this)[0]; }

    // Adds a place at the back, for the caller to fill. It may still hold an earlier item.
    Item& extend() {
        if (size_ == capacity_) {
            grow();
        }
        return (*this)[size_++];
    }

    // The item stays valid until the next `extend`.
    void pop_front() {
        first_ = (place_of(0) + 1) & (capacity_ - 1);
        --size_;
    }

    void clear() { size_ = 0; }

private:
    static constexpr std::size_t capacity_min = 8;

    [[nodiscard]] std::size_t place_of(std::size_t index) const {
        LAGLAB_ASSERT(index < size_);
        return (first_ + index) & (capacity_ - 1);
    }

    void grow() {
        std::ranges::rotate(places_, places_.begin() + static_cast<std::ptrdiff_t>(first_));
        first_ = 0;
        capacity_ = std::max(2 * capacity_, capacity_min);
        places_.resize(capacity_);
    }

    std::vector<Item> places_;
    std::size_t capacity_ = 0; // A power of 2.
    std::size_t first_ = 0;
    std::size_t size_ = 0;
};

} // namespace laglab
