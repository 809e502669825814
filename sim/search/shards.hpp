// One machine's part of a search, as a file, and the whole from all its parts.
#pragma once

#include "sim/search/explorer.hpp"
#include "sim/search/sweep.hpp"

namespace laglab::sim {

inline constexpr std::uint64_t shard_format_version = 2;

// Each holds the plan and the scenario's files, so merging needs nothing else.
std::string shard_text(const ParameterSweep& sweep, Shard shard);
std::string shard_text(const Explorer& explorer, const Exploration& exploration, Shard shard);

struct MergedExploration {
    std::unique_ptr<Explorer> explorer;
    Exploration exploration{};
};

// Throws InputError unless the files are every shard of one search, each once.
std::variant<ParameterSweep, MergedExploration> merge_shards(std::span<const std::string> paths);

} // namespace laglab::sim
