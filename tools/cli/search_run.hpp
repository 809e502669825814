// What the commands that run a scenario many times share.
#pragma once

#include "sim/report/junit.hpp"
#include "sim/search/jobs.hpp"
#include "tools/cli/options.hpp"
#include "tools/cli/progress.hpp"

namespace laglab::cli {

// One search's threads, shard, progress bar and handling of Ctrl-C.
class SearchRun {
public:
    // Throws InputError for a result that could not be written, so that no search is wasted.
    explicit SearchRun(const Options& options);

    // Call once the runs are over. From then on Ctrl-C ends the program.
    void finish();
    // Writes the shard's file, unless the search was interrupted.
    ExitStatus finish_shard(const std::function<std::string()>& text);

    sim::JobOptions job_options;

private:
    std::string out_;
    Progress progress_{1};
};

// A case for each scenario. Throws InputError for options that cannot go with several.
std::vector<sim::TestCase> list_searches(const Options& options);

// `search` searches `test.file`, prints the result, and fills in the rest of the case. A bad file
// does not stop the others from being searched, but Ctrl-C does.
ExitStatus search_each(const Options& options, std::vector<sim::TestCase> cases,
                       const std::function<ExitStatus(sim::TestCase& test)>& search);

} // namespace laglab::cli
