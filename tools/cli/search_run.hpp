#pragma once

#include "sim/search/jobs.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/search.hpp"

namespace laglab::cli {

// What every search has around it: its threads and shard, a progress bar, and Ctrl-C.
class SearchRun {
public:
    // Throws InputError for a result that could not be written, so that no search is wasted.
    SearchRun(const Options& options, const SearchOptions& search);
    SearchRun(const SearchRun&) = delete;
    SearchRun& operator=(const SearchRun&) = delete;
    ~SearchRun() = default;

    // Call once the runs are over. From then on Ctrl-C ends the program. Returns whether it came.
    bool finish();
    // Writes the shard's file, unless it is only a part.
    ExitStatus finish_shard(const std::function<std::string()>& text);

    sim::JobOptions job_options;

private:
    const SearchOptions& search_;
    Progress progress_{1};
};

} // namespace laglab::cli
