#include "tools/cli/search_series.hpp"

#include "sim/base/os/interrupts.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/logging.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/output_files.hpp"
#include "tools/cli/scenario_files.hpp"

#include <fmt/core.h>

namespace laglab::cli {

SearchSeries::SearchSeries(const Options& options, const SearchOptions& search)
    : options_(options) {
    for (const sim::FileOutcome& listed : list_files(options)) {
        cases_.push_back({.file = listed.file, .error = listed.error});
    }
    for (const auto& [name, is_given] : {std::pair("--json", options.json),
                                         {"--csv", search.csv.has_value()},
                                         {"--report", options.report.has_value()},
                                         {"--shard", search.shard.has_value()}}) {
        if (is_given && cases_.size() > 1) {
            throw sim::InputError(fmt::format("laglab: {} is for one scenario, and there are {}",
                                              name, cases_.size()));
        }
    }
    if (options.junit && search.shard) {
        throw sim::InputError("laglab: a shard has no verdict, so --junit cannot go with --shard");
    }
    require_distinct({search.out, search.csv, options.report, options.junit});
    check_outputs({{FileKind::junit, options.junit}});
}

std::vector<std::string> SearchSeries::files() const {
    std::vector<std::string> paths;
    std::ranges::transform(cases_, std::back_inserter(paths), &sim::TestCase::file);
    return paths;
}

ExitStatus SearchSeries::run(const Search& search) {
    ExitStatus worst = ExitStatus::passed;
    std::size_t passed = 0;
    for (sim::TestCase& test : cases_) {
        if (sim::os::is_interrupted()) {
            test.error = "laglab was interrupted before it reached this scenario";
            worst = ExitStatus::unfinished;
            continue;
        }
        const auto start = std::chrono::steady_clock::now();
        ExitStatus status = ExitStatus::bad_input;
        try {
            status = test.error ? status : search(test);
        } catch (const std::exception& error) {
            status = status_for(error);
            test.error = error.what();
        }
        test.time = std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start);
        if (test.error) {
            report_error(*test.error);
        }
        print(cases_.size() > 1 ? "\n" : "");
        passed += status == ExitStatus::passed ? 1 : 0;
        worst = std::max(worst, status);
    }
    if (cases_.size() > 1) {
        print(fmt::format("{} of {} scenarios passed\n", passed, cases_.size()));
    }
    if (options_.junit) {

        write_output(*options_.junit, FileKind::junit, sim::junit_report(cases_));
    }
    return worst;
}

} // namespace laglab::cli
