// Two variants, run on the same seeds.
#pragma once

#include "sim/search/variants.hpp"

namespace laglab::sim {

struct Comparison {
    struct Side {
        std::string label;
        Variant variant;
        Tally tally{};
        Clocks clocks = Clocks::free;
    };

    // One file is run without fixes and with them: those of the overrides, or else its own, or else
    // all. Two files are each run with the overrides. Throws InputError.
    Comparison(std::span<const std::string> files, const Overrides& overrides,
               std::uint64_t seed_count);

    // Throws as tally_variants does.
    void run(const JobOptions& job_options);
    // What keeps the two sides from being compared. A run that fails does not.
    [[nodiscard]] std::vector<Gap> gaps() const;

    std::string title{};
    std::array<Side, 2> sides;
    std::uint64_t seeds = 0;
    // The drawback of each fix that only one side has, a sentence each.
    std::vector<std::string> costs{};
    std::vector<std::string> warnings{};
    FileCache file_cache{}; // What both sides have read.
    std::uint64_t first_seed = 0;
    bool is_complete = true;
};

} // namespace laglab::sim
