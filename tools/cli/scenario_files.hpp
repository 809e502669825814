#pragma once

#include "sim/report/outcome.hpp"
#include "tools/cli/options.hpp"

namespace laglab::cli {

// The files that the paths stand for. Only `check` takes the kits in a folder, and a folder with
// nothing to take is listed with an error. So is a file whose steps or expectations nothing runs.
std::vector<sim::FileOutcome> list_files(const Options& options);

} // namespace laglab::cli
