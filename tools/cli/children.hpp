// How the options of a command reach the processes that it starts.
#pragma once

#include "sim/run/processes.hpp"
#include "tools/cli/options.hpp"
#include "tools/playtest/recording/stage.hpp"

namespace laglab::cli {

sim::ProcessOptions process_options(const Options& options);

// From --clients, --for and --transport. Throws InputError.
sim::Staging staging_of(const Options& options);

} // namespace laglab::cli
