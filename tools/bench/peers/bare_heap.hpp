#pragma once

#include "core/base/random.hpp"
#include "tools/bench/peers/star.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace laglab::bench {

// The least that any simulator must do: a heap of frames and arrivals, with each datagram allocated
// and copied. Returns how many arrived.
inline std::size_t carry_on_a_bare_heap() {
    struct Entry {
        std::int64_t microseconds;
        std::int64_t frame;
        std::vector<char> datagram{}; // Empty for a frame of one sender.
    };
    std::vector<Entry> heap(std::size_t{2} * star::clients, Entry{0, 0});
    const auto add = [&](Entry entry) {
        heap.push_back(std::move(entry));
        std::ranges::push_heap(heap, std::greater(), &Entry::microseconds);
    };
    const std::vector<char> datagram(star::datagram_bytes);
    Random random({1});
    std::size_t arrived = 0;
    while (!heap.empty()) {
        std::ranges::pop_heap(heap, std::greater(), &Entry::microseconds);
        const Entry entry = std::move(heap.back());
        heap.pop_back();
        if (!entry.datagram.empty()) {
            ++arrived;
            continue;
        }
        if (random.fraction() >= star::loss) {
            add({entry.microseconds + (std::int64_t{1000} * star::delay_ms), 0, datagram});
        }
        if (const std::int64_t next = entry.frame + 1;
            next < std::int64_t{star::seconds} * star::frames_a_second) {
            add({next * 1'000'000 / star::frames_a_second, next});
        }
    }
    return arrived;
}

} // namespace laglab::bench
