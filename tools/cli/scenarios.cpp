#include "sim/checks/lead_up.hpp"
#include "sim/loading/files.hpp"
#include "sim/posix/process.hpp"
#include "sim/report/json.hpp"
#include "sim/report/narration.hpp"
#include "sim/report/text.hpp"
#include "sim/runner.hpp"
#include "sim/text/words.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/logging.hpp"
#include "tools/cli/output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

namespace laglab::cli {
namespace {

class Timeline final : public EventSink {
public:
    explicit Timeline(const sim::Scenario& scenario) : scenario_(scenario) {}

    void on_event(const Event& event) override {
        if (sim::is_noteworthy(event)) {
            text += sim::timeline_row(scenario_, event) + '\n';
        }
    }

    std::string text;

private:
    const sim::Scenario& scenario_;
};

// A file that cannot be read is kept, so that its error is reported in its turn.
bool may_be_scenario(const std::string& file) {
    try {
        return sim::has_players(file);
    } catch (const sim::InputError&) {
        return true;
    }
}

std::vector<sim::FileOutcome> list_files(const Options& options) {
    std::vector<sim::FileOutcome> outcomes;
    for (const std::string& path : options.paths) {
        std::optional<std::vector<std::string>> files = sim::yaml_files_under(path);
        if (files && options.command == Command::run) {
            std::erase_if(*files, [](const std::string& file) { return !may_be_scenario(file); });
        }
        if (files && files->empty()) {
            outcomes.push_back({.file = path,
                                .error = path + ": this folder has no scenario; a scenario is a "
                                                ".yaml or .yml file with 'players'"});
        }
        for (const std::string& file : files.value_or(std::vector{path})) {
            outcomes.push_back({file});
        }
    }
    return outcomes;
}

// The options that change a scenario, but for the seed, each as a name and a value.
std::vector<std::pair<std::string, std::string>> changes_of(const sim::Overrides& overrides) {
    std::vector<std::pair<std::string, std::string>> changes;
    if (overrides.net) {
        changes.emplace_back("--net", *overrides.net);
    }
    if (overrides.fixes) {
        changes.emplace_back("--fixes", *overrides.fixes);
    }
    for (const std::string& setting : overrides.settings) {
        changes.emplace_back("--set", setting);
    }
    return changes;
}

std::string repeat_command(const Options& options, const sim::Scenario& scenario) {
    const std::string file = (scenario.file().starts_with('-') ? "./" : "") + scenario.file();
    std::string command = fmt::format("{} run {} --seed {}", sim::shell_word(options.program),
                                      sim::shell_word(file), scenario.seed);
    for (const auto& [name, value] : changes_of(options.overrides)) {
        command += fmt::format(" {} {}", name, sim::shell_word(value));
    }
    if (options.state_dir) {
        command += " --state-dir " + sim::shell_word(*options.state_dir);
    }
    return options.transport == "sim" ? command : command + " --transport " + options.transport;
}

sim::ProcessOptions process_options(const Options& options) {
    sim::ProcessOptions processes{options.protocol(), sim::posix::own_executable()};
    auto passed_on = changes_of(options.overrides);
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

// Works through the files on several threads, and reports them in their order all the same.
class Batch {
public:
    explicit Batch(const Options& options)
        : options_(options), outcomes_(list_files(options)), texts_(outcomes_.size()) {}

    ExitStatus process() {
        {
            std::vector<std::jthread> helpers;
            while (helpers.size() + 1 < std::min<std::size_t>(options_.jobs, outcomes_.size())) {
                helpers.emplace_back([this] { work(); });
            }
            work();
        }
        sim::posix::exit_if_interrupted();
        print(options_.json ? sim::json_report(outcomes_) : summary());
        return status_;
    }

private:
    void work() {
        for (std::size_t index = taken_++; index < outcomes_.size(); index = taken_++) {
            sim::FileOutcome& outcome = outcomes_[index];
            ExitStatus status = ExitStatus::bad_input;
            std::string text;
            try {
                if (!outcome.error) {
                    text = process_file(outcome);
                    status = outcome.passed() ? ExitStatus::passed : ExitStatus::failed;
                }
            } catch (const std::exception& error) {
                status = status_for(error);
                outcome.error = status == ExitStatus::bad_input
                                    ? error.what()
                                    : fmt::format("{}: {}", outcome.file, error.what());
            }
            if (sim::posix::is_interrupted()) {
                return;
            }
            finish(index, status, std::move(text));
        }
    }

    std::string process_file(sim::FileOutcome& outcome) const {
        outcome.scenario =
            std::make_unique<sim::Scenario>(sim::load_scenario(outcome.file, options_.overrides));
        const sim::Scenario& scenario = *outcome.scenario;
        if (options_.command == Command::check) {
            return sim::printable(
                       fmt::format("ok    {}{}", outcome.file, scenario.is_kit ? " (a kit)" : "")) +
                   '\n';
        }
        Timeline timeline(scenario);
        sim::RunOptions run{.printer = script_printer(scenario),
                            .watcher = options_.timeline ? &timeline : nullptr,
                            .state_dir = options_.state_dir};
        if (options_.transport != "sim") {
            run.driver = process_options(options_);
        }
        const sim::Result& result =
            outcome.result.emplace(sim::Runner(scenario).run(scenario.seed, run));
        return timeline.text + (options_.timeline ? "\n" : "") +
               sim::text_report(scenario, result, repeat_command(options_, scenario));
    }

    void finish(std::size_t index, ExitStatus status, std::string text) {
        const std::scoped_lock lock(mutex_);
        status_ = std::max(status_, status);
        texts_[index] = std::move(text);
        for (; reported_ < texts_.size() && texts_[reported_]; ++reported_) {
            const sim::FileOutcome& outcome = outcomes_[reported_];
            if (outcome.scenario) {
                std::ranges::for_each(outcome.scenario->warnings, print_error);
            }
            if (outcome.error) {
                report_error(*outcome.error);
            } else if (!options_.json) {
                print(texts_[reported_].value_or(""));
            }
        }
    }

    [[nodiscard]] std::string summary() const {
        if (outcomes_.size() == 1) {
            return "";
        }
        const auto passed = std::ranges::count_if(outcomes_, &sim::FileOutcome::passed);
        const auto broken = std::ranges::count_if(
            outcomes_, [](const sim::FileOutcome& outcome) { return outcome.error.has_value(); });
        if (options_.command == Command::check) {
            return fmt::format("\n{} valid, {} invalid\n", passed, broken);
        }
        return fmt::format("\n{} passed, {} failed{}\n", passed,
                           std::ssize(outcomes_) - passed - broken,
                           broken > 0 ? fmt::format(", {} could not be run", broken) : "");
    }

    const Options& options_;
    std::vector<sim::FileOutcome> outcomes_;
    std::atomic<std::size_t> taken_ = 0;

    std::mutex mutex_; // Guards what follows.
    std::vector<std::optional<std::string>> texts_;
    std::size_t reported_ = 0;
    ExitStatus status_ = ExitStatus::passed;
};

} // namespace

ExitStatus process_scenarios(const Options& options) {
    if (options.json && options.timeline) {
        throw sim::InputError("laglab run: --timeline is text, so it cannot go with --json");
    }
    if (options.state_dir && options.jobs > 1) {
        throw sim::InputError("laglab run: each scenario starts from what the one before it left "
                              "in --state-dir, so --jobs must be 1");
    }
    if (options.transport != "sim") {
        sim::posix::defer_interrupts();
    }
    return Batch(options).process();
}

} // namespace laglab::cli
