#pragma once

#include "tools/cli/options.hpp"

namespace laglab::cli {

// Points spdlog at standard error and, if asked, at this process's file in the log folder.
// Throws InputError if that file cannot be opened.
void start_logging(const Options& options);

// Prints an error that ends a run or the process, and puts it in the log file if there is one.
void report_error(const std::string& message);

} // namespace laglab::cli
