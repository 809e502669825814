// The random choices of one try.
#pragma once

#include "core/base/random.hpp"

#include <laglab/core/types.hpp>

namespace laglab::sim {

class Dice {
public:
    Dice(std::uint64_t seed, std::uint64_t number) : random_({seed, number}) {}

    std::int64_t between(std::int64_t low, std::int64_t high) { return random_.between(low, high); }
    bool one_in(std::int64_t count) { return between(1, count) == 1; }

    template <class Items>
    const auto& pick(const Items& items) {
        return items.at(static_cast<std::size_t>(between(0, std::ssize(items) - 1)));
    }

    // In whole milliseconds, which read well in a file.
    Duration time_between(Duration low, Duration high) {
        using std::chrono::milliseconds;
        return milliseconds(between(std::chrono::floor<milliseconds>(low).count(),
                                    std::chrono::floor<milliseconds>(high).count()));
    }

private:
    Random random_;
};

} // namespace laglab::sim
