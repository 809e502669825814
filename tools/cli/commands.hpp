#pragma once

#include "tools/cli/options.hpp"

namespace laglab::cli {

// `run` and `check`.
ExitStatus process_scenarios(const Options& options);

// `server` and `client`.
ExitStatus be_node(const Options& options);

ExitStatus host_playtest(const Options& options);
ExitStatus be_proxy(const Options& options);
ExitStatus inspect(const Options& options);
ExitStatus replay(const Options& options);
ExitStatus diff(const Options& options);
ExitStatus judge(const Options& options);
ExitStatus start_project(const Options& options);
ExitStatus explain(const Options& options);

inline ExitStatus status_for(const std::exception& error) {
    return dynamic_cast<const sim::InputError*>(&error) != nullptr ? ExitStatus::bad_input
                                                                   : ExitStatus::unfinished;
}

} // namespace laglab::cli
