#pragma once

#include "sim/search/variants.hpp"

namespace laglab::sim {

struct ExplorePlan {
    Variant base{};
    unsigned faults = 3;
    unsigned enumerated = 2; // Every schedule is tried, up to this many faults.
    Duration delay_max{250'000};
    std::uint64_t tries = 2000; // At random, afterwards.
    std::optional<Duration> time{};

    // What a random try changes besides the network.
    Duration input_shift_max{};
    bool shifts_phases = false;
    bool mashes = false;
    Clocks default_clocks = Clocks::free;

    [[nodiscard]] Clocks clocks_of_tries(const Scenario& scenario) const {
        return scenario.clocks.value_or(default_clocks);
    }
    [[nodiscard]] bool varies_inputs() const {
        return mashes || shifts_phases || input_shift_max > Duration{0};
    }
};

} // namespace laglab::sim
