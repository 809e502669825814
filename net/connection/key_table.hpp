#pragma once

#include "core/base/prefetch.hpp"
#include "net/wire/packet.hpp"

#include <utility>

namespace laglab::net {

// A number for each key, which is 0 until it is set. A server has one of these for each client, and
// mostly goes through one field of every actor. So, unlike std::unordered_map, it is one block of
// memory in which the keys of neighbouring objects lie together.
template <std::integral Number>
class KeyTable {
public:
    // Valid until the next call.
    Number& operator[](StateKey key) {
        if (2 * used_ >= cells_.size()) {
            grow();
        }
        const std::uint64_t name = name_of(key);
        Cell& cell = cell_for(name);
        used_ += std::exchange(cell.name, name) == unused ? 1U : 0U;
        return cell.number;
    }

    void prefetch_cell(StateKey key) const {
        if (!cells_.empty()) {
            prefetch(&cells_[first_place_of(name_of(key)) & (cells_.size() - 1)]);
        }
    }

private:
    static constexpr std::uint64_t unused = UINT64_MAX;
    static constexpr std::size_t neighbours = 4; // They fill a cache line.
    static constexpr std::size_t cells_min = 16;

    struct Cell {
        std::uint64_t name = unused;
        Number number = 0;
    };

    static std::uint64_t name_of(StateKey key) {
        return StateKey{key.type, key.index, key.object}.packed();
    }

    static std::size_t first_place_of(std::uint64_t name) {
        const std::uint64_t line = ((name / neighbours) * 0x9e3779b97f4a7c15U) >> 40U;
        return (line * neighbours) + (name % neighbours);
    }

    Cell& cell_for(std::uint64_t name) {
        const std::size_t mask = cells_.size() - 1;
        // An odd step comes by every cell.
        for (std::size_t at = first_place_of(name);; at += neighbours + 1) {
            if (Cell& cell = cells_[at & mask]; cell.name == name || cell.name == unused) {
                return cell;
            }
        }
    }

    void grow() {
        const std::size_t count = std::max(2 * cells_.size(), cells_min);
        for (const Cell& cell : std::exchange(cells_, std::vector<Cell>(count))) {
            if (cell.name != unused) {
                cell_for(cell.name) = cell;
            }
        }
    }

    std::vector<Cell> cells_; // Their count is a power of 2.
    std::size_t used_ = 0;
};

} // namespace laglab::net
