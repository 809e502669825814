// The commands that run a scenario many times.
#pragma once

#include "tools/cli/options.hpp"

namespace laglab::cli {

// What only they take, as the user typed it.
struct SearchOptions {
    std::optional<std::string> shard;
    std::optional<std::string> out;
    std::optional<std::string> csv;

    // For `sweep`, and the last for `compare` too.
    std::vector<std::string> vary;
    std::optional<std::string> bisect;
    unsigned seeds = 100;

    // For `explore`.
    std::optional<unsigned> faults;
    std::optional<unsigned> enumerated;
    std::optional<unsigned> tries;
    std::optional<std::string> time;
    std::optional<std::string> delay_max;
    std::optional<std::string> input_shift_max;
    bool shifts_phases = false;
    bool mashes = false;
};

ExitStatus sweep(const Options& options, const SearchOptions& search);
ExitStatus explore(const Options& options, const SearchOptions& search);
ExitStatus compare(const Options& options, const SearchOptions& search);
ExitStatus merge(const Options& options, const SearchOptions& search);

} // namespace laglab::cli
