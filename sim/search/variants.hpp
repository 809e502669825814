// Runs several variants of a scenario, each on many seeds.
#pragma once

#include "sim/load/load.hpp"
#include "sim/search/jobs.hpp"
#include "sim/search/tally.hpp"

namespace laglab::sim {

// A scenario as a command line names it.
struct Variant {
    std::string file;
    Overrides overrides{};
};

// A tally for each. The seeds count up from the variant's own. Files come from the cache, as far as
// it has them. Throws InputError if a variant does not load or a script fails, and RunError.
std::vector<Tally> tally_variants(std::span<const Variant> variants, const FileCache& file_cache,
                                  std::uint64_t seeds, const JobOptions& job_options);

// The arguments of `laglab run` for one of its runs, quoted for a shell.
std::string run_arguments(const Variant& variant, std::uint64_t seed);

} // namespace laglab::sim
