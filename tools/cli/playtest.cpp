#include "tools/playtest/playtest.hpp"

#include "sim/base/text/units.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"

namespace laglab::cli {

ExitStatus host_playtest(const Options& options) {
    const std::string path =
        options.paths.empty() ? std::string(sim::bundled_arena) : options.paths.front();
    const sim::Staging staging = staging_of(options);
    sim::ProcessOptions processes = process_options(options);
    const sim::EditableScenario stage =
        sim::stage_scenario(path, options.overrides, staging, processes.files);
    const sim::Scenario scenario = stage.load();
    std::ranges::for_each(scenario.warnings, print_error);

    processes.arguments.insert(processes.arguments.end(),
                               {"--seed=" + std::to_string(scenario.seed),
                                "--clients=" + std::to_string(scenario.clients.size()),
                                "--for=" + sim::format_exactly(staging.length)});
    playtest::host(stage, {.processes = std::move(processes),
                           .port = options.page_port,
                           .folder = options.recordings_dir.value_or("."),
                           .program = options.program,
                           .print = print});
    return ExitStatus::passed;
}

} // namespace laglab::cli
