#include "tools/cli/children.hpp"

#include "sim/loading/overrides.hpp"
#include "sim/loading/sources/paths.hpp"
#include "sim/posix/process.hpp"
#include "sim/yaml/read.hpp"

namespace laglab::cli {

sim::ProcessOptions process_options(const Options& options) {
    sim::ProcessOptions processes{options.protocol(), sim::posix::own_executable()};
    auto passed_on = sim::changes_of(options.overrides);
    if (options.log_level) {
        passed_on.emplace_back("--log-level", *options.log_level);
    }
    if (options.log_dir) {
        passed_on.emplace_back("--log-dir", *options.log_dir);
    }
    for (const auto& [name, value] : passed_on) {
        processes.arguments.insert(processes.arguments.end(), {name, value});
    }
    return processes;
}

sim::Staging staging_of(const Options& options) {
    sim::Staging staging{.clients = options.clients, .protocol = options.protocol()};
    if (options.length) {
        const sim::Source source{"--for " + *options.length, 0, false};
        const sim::yaml::Node length = sim::scalar_node({&source, 1, 1}, *options.length);
        staging.length = sim::yaml::read_duration(length);
        if (staging.length < std::chrono::seconds(1) || staging.length > std::chrono::hours(2)) {
            sim::yaml::fail_expecting(length, "a duration from 1s to 2h");
        }
    }
    return staging;
}

} // namespace laglab::cli
