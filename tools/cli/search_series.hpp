#pragma once

#include "sim/report/junit.hpp"
#include "tools/cli/search.hpp"

#include <functional>

namespace laglab::cli {

// One search for each scenario that the paths stand for, one after another.
class SearchSeries {
public:
    // Searches `test.file`, prints the result, and fills in the rest of the case.
    using Search = std::function<ExitStatus(sim::TestCase& test)>;

    // Keeps the options. Throws InputError for those that cannot go with several scenarios.
    SearchSeries(const Options& options, const SearchOptions& search);

    // One bad file does not keep the others from being searched, but Ctrl-C does.
    ExitStatus run(const Search& search);
    [[nodiscard]] std::vector<std::string> files() const;

private:
    const Options& options_;

    std::vector<sim::TestCase> cases_;
};

} // namespace laglab::cli
