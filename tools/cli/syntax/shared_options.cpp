#include "tools/cli/syntax/commands.hpp"

namespace laglab::cli {

void add_overrides(const Syntax& command) {
    sim::Overrides& overrides = command.options().overrides;
    command.text("--seed", "N", "The seed of every random choice (default: the file's, or 1)",
                 overrides.seed);
    command.text("--net", "SPEC",
                 "Replace the links: a profile (such as wifi or bad), a file, or rtt=200ms,loss=5%",
                 overrides.net);
    command.texts("--set", "PATH=VALUE", "Change one value of the scenario; may be repeated",
                  overrides.settings);
    command.text("--fixes", "LIST", "Replace rules.fixes: names with commas between, all or none",
                 overrides.fixes);
    add_encoding(command);
}

void add_encoding(const Syntax& command) {
    command.text("--encoding", "NAME", "The encoding of files that are not UTF-8, such as cp1252",
                 command.options().overrides.encoding);
}

void add_logging(const Syntax& command) {
    Options& options = command.options();
    command.choice("--log-level", "LEVEL", "trace, debug, info, warn, error or off",
                   {"trace", "debug", "info", "warn", "warning", "error", "critical", "off"},
                   [&options](const std::string& text) { options.log_level = text; });
    command.text("--log-dir", "DIR", "Also write a log for each process in this folder",
                 options.log_dir);
}

void add_transport(const Syntax& command, const sim::Words& words, const std::string& help) {
    command.choice("--transport", "NAME", help, words,
                   [&options = command.options()](const auto& text) { options.transport = text; });
}

void add_state_dir(const Syntax& command) {
    command.text("--state-dir", "DIR", "Keep the buffs that outlast a logout in this folder",
                 command.options().state_dir);
}

void add_json(const Syntax& command) {
    command.flag("--json", "Print one JSON object, and nothing else", command.options().json);
}

void add_junit(const Syntax& command) {
    command.text("--junit", "FILE", "Also write the results as JUnit XML", command.options().junit);
}

void add_jobs(const Syntax& command, const std::string& help) {
    constexpr unsigned jobs_max = 1024;
    command.number("--jobs", help, 1, jobs_max, command.options().jobs);
}

} // namespace laglab::cli
