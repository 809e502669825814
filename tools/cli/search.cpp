// The commands that run a scenario many times.
#include "sim/base/os/interrupts.hpp"
#include "sim/base/text/words.hpp"
#include "sim/report/search/reports.hpp"
#include "sim/search/shards.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/output_files.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/repro_files.hpp"

#include <fmt/core.h>

#include <charconv>
#include <thread>

namespace laglab::cli {
namespace {

constexpr std::chrono::seconds default_time{30};
constexpr std::uint32_t shards_max = 100'000;

sim::Shard parse_shard(const std::string& text) {
    const sim::Words parts = sim::split(text, '/');
    const auto number = [&](std::size_t index) {
        std::uint32_t value = 0;
        const std::string_view part = parts.size() == 2 ? parts[index] : "";
        const char* const end = std::to_address(part.end());
        return std::from_chars(std::to_address(part.begin()), end, value).ptr == end ? value : 0;
    };
    const std::uint32_t nth = number(0);
    const std::uint32_t count = number(1);
    if (nth == 0 || nth > count || count > shards_max) {
        throw sim::InputError(
            "--shard " + text +
            ": expected I/N, such as 2/8, where I is from 1 to N, and N is at most 100000");
    }
    return {nth - 1, count};
}

// One search's threads, shard, progress bar and handling of Ctrl-C.
class SearchRun {
public:
    // Throws InputError for a result that could not be written, so that no search is wasted.
    explicit SearchRun(const Options& options)
        : job_options{.jobs =
                          options.jobs.value_or(std::max(std::thread::hardware_concurrency(), 1U)),
                      .is_interrupted = sim::os::is_interrupted,
                      .on_progress = [this](double share) { progress_.set(0, share); }},
          out_(options.out.value_or("")) {
        if (options.shard) {
            job_options.shard = parse_shard(*options.shard);
            if (!options.out || options.json || options.report || options.csv) {
                throw sim::InputError(
                    "--shard writes its part to --out FILE, and nothing else; give "
                    "--json, --csv and --report to 'laglab merge'");
            }
            if (options.time) {
                throw sim::InputError("--shard cannot go with --time, since each machine would "
                                      "stop at a different point; use --tries");
            }
            if (options.bisect) {
                throw sim::InputError("--shard cannot go with --bisect, since each of its steps "
                                      "needs the previous one; use --vary");
            }
            check_output(options.out, FileKind::shard);
        }
        require_distinct({options.out, options.csv, options.report});
        check_output(options.csv, FileKind::table);
        check_output(options.report, FileKind::page);
        sim::os::defer_interrupts();
    }

    // Call once the runs are over. From then on Ctrl-C ends the program.
    void finish() {
        progress_.clear();
        sim::os::stop_deferring_interrupts();
    }

    ExitStatus finish_shard(const std::function<std::string()>& text) {
        finish();
        if (sim::os::is_interrupted()) {
            print_error(
                "laglab: interrupted; an incomplete shard cannot be merged, so none was written");
            return ExitStatus::unfinished;
        }

        write_output(out_, text());
        print_line(fmt::format("Shard {} of {} is in {}.", job_options.shard.index + 1,
                               job_options.shard.count, out_));
        return ExitStatus::passed;
    }

    sim::JobOptions job_options;

private:
    std::string out_;
    Progress progress_{1};
};

std::vector<sim::TestCase> list_searches(const Options& options) {
    std::vector<sim::TestCase> cases;
    for (const sim::FileOutcome& listed : list_files(options)) {
        cases.push_back({.file = listed.file, .error = listed.error});
    }
    for (const auto& [name, is_given] : {std::pair("--json", options.json),
                                         {"--csv", options.csv.has_value()},
                                         {"--report", options.report.has_value()},
                                         {"--shard", options.shard.has_value()}}) {
        if (is_given && cases.size() > 1) {
            throw sim::InputError(fmt::format("laglab: {} is for one scenario, and there are {}",
                                              name, cases.size()));
        }
    }
    if (options.junit && options.shard) {
        throw sim::InputError("laglab: a shard has no verdict, so --junit cannot go with --shard");
    }
    require_distinct({options.out, options.csv, options.report, options.junit});
    check_output(options.junit, FileKind::junit);
    return cases;
}

// `search` prints the result for `test.file`, and fills in the rest of the case. A bad file does
// not stop the others from being searched, but Ctrl-C does.
ExitStatus search_each(const Options& options, std::vector<sim::TestCase> cases,
                       const std::function<ExitStatus(sim::TestCase& test)>& search) {
    ExitStatus worst = ExitStatus::passed;
    std::size_t passed = 0;
    for (sim::TestCase& test : cases) {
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
        print(cases.size() > 1 ? "\n" : "");
        passed += status == ExitStatus::passed ? 1 : 0;
        worst = std::max(worst, status);
    }
    if (cases.size() > 1) {
        print(fmt::format("{} of {} scenarios passed\n", passed, cases.size()));
    }
    if (options.junit) {
        write_output(*options.junit, FileKind::junit, sim::junit_report(cases));
    }
    return worst;
}

Duration duration_option(const std::string& name, const std::optional<std::string>& text,
                         Duration fallback, Duration max) {
    return read_option(name, text, fallback, [max](const sim::yaml::Node& node) {
        const Duration duration = sim::yaml::read_duration(node);
        if (duration < std::chrono::milliseconds(1) || duration > max) {
            sim::yaml::fail_expecting(
                node, fmt::format("a duration from 1ms to {}s", max.count() / 1'000'000));
        }
        return duration;
    });
}

// Without its file.
sim::ExplorePlan explore_plan(const Options& options) {
    using namespace std::chrono_literals;
    sim::ExplorePlan plan{.base = {"", options.overrides},
                          .shifts_phases = options.shifts_phases,
                          .mashes = options.mashes};
    plan.faults = options.faults.value_or(std::max(plan.faults, options.enumerated.value_or(0)));
    plan.enumerated = options.enumerated.value_or(plan.enumerated);
    if (options.time) {
        plan.time = duration_option("--time", options.time, {}, 30 * 24h);
        plan.tries = INT64_MAX;
    } else if (!options.tries && !options.enumerated && !options.shard) {
        plan.time = default_time;
    }
    plan.tries = options.tries ? *options.tries : plan.tries;
    plan.delay_max = duration_option("--max-delay", options.delay_max, plan.delay_max, 10s);
    plan.input_shift_max =
        duration_option("--shift-inputs", options.input_shift_max, plan.input_shift_max, 1h);
    return plan;
}

ExitStatus present(const sim::ParameterSweep& sweep, const Options& options, sim::TestCase& test) {
    test.name = sweep.name;
    test.report = sim::sweep_text(sweep, options.program);
    test.outcome = sweep.outcome();
    test.message = test.outcome == sim::Outcome::inconclusive ? sweep.gaps().front().sentence()
                                                              : sim::describe_runs(sweep);
    print(options.json ? sim::sweep_json(sweep) : test.report);
    if (options.csv) {
        write_output(*options.csv, sim::sweep_csv(sweep));
    }
    if (options.report) {
        write_output(*options.report, FileKind::page, sim::sweep_page(sweep));
    }
    return sweep.is_complete ? status_for(test.outcome) : ExitStatus::unfinished;
}

ExitStatus present(const sim::Explorer& explorer, const sim::Exploration& exploration,
                   const Options& options, ReproFiles& out, unsigned jobs, sim::TestCase& test) {
    const sim::Repros repros = sim::make_repros(explorer, exploration, jobs);
    std::vector<std::string> files;
    try {
        files = out.write(repros, explorer.scenario);
    } catch (const sim::InputError& error) {
        test.error = error.what(); // What was found is still printed.
    }
    test.name = explorer.scenario.name;
    test.report = sim::exploration_text(explorer, exploration, repros, files, options.program);
    print(options.json ? sim::exploration_json(explorer, exploration, repros, files) : test.report);
    test.outcome = explorer.outcome(exploration);
    if (test.outcome != sim::Outcome::pass) {
        test.message = repros.shrunk.empty() ? explorer.gaps(exploration).front().sentence()
                                             : repros.shrunk.front().symptoms.front().second;
    }
    if (exploration.is_interrupted) {
        return ExitStatus::unfinished;
    }
    return test.error ? ExitStatus::bad_input : status_for(test.outcome);
}

} // namespace

ExitStatus sweep(const Options& options) {
    if (options.out && !options.shard) {
        throw sim::InputError(
            "laglab sweep: --out is for a shard; keep the result with --csv, --json or --report");
    }
    return search_each(options, list_searches(options), [&](sim::TestCase& test) {
        SearchRun run(options);
        sim::ParameterSweep grid(
            {{test.file, options.overrides}, options.vary, options.bisect, options.seeds});

        std::ranges::for_each(grid.warnings, print_error);
        grid.run(run.job_options);
        if (options.shard) {
            return run.finish_shard([&] { return sim::shard_text(grid, run.job_options.shard); });
        }
        run.finish();
        return present(grid, options, test);
    });
}

ExitStatus explore(const Options& options) {
    const std::vector<sim::TestCase> cases = list_searches(options);
    ReproFiles out(options.shard ? std::nullopt : options.out, cases);
    sim::ExplorePlan plan = explore_plan(options);
    const ExitStatus status = search_each(options, cases, [&](sim::TestCase& test) {
        SearchRun run(options);
        plan.base.file = test.file;
        const sim::Explorer explorer(plan);

        std::ranges::for_each(explorer.scenario.warnings, print_error);
        const sim::Exploration exploration = explorer.run(run.job_options);
        if (options.shard) {
            return run.finish_shard(
                [&] { return sim::shard_text(explorer, exploration, run.job_options.shard); });
        }
        run.finish();
        if (exploration.is_interrupted) {
            print_error("laglab: interrupted; this is what was found so far");
        }
        return present(explorer, exploration, options, out, run.job_options.jobs, test);
    });
    if (status <= ExitStatus::failed) {
        out.warn_of_leftovers();
    }
    return status;
}

ExitStatus compare(const Options& options) {
    SearchRun run(options);
    sim::Comparison comparison(options.paths, options.overrides, options.seeds);

    std::ranges::for_each(comparison.warnings, print_error);
    comparison.run(run.job_options);
    run.finish();
    print(options.json ? sim::comparison_json(comparison) : sim::comparison_text(comparison));
    if (options.report) {
        write_output(*options.report, FileKind::page, sim::comparison_page(comparison));
    }
    return status_for(sim::outcome_of(false, !comparison.gaps().empty()));
}

ExitStatus merge(const Options& options) {
    SearchRun run(options);
    run.finish();
    const auto whole = sim::merge_shards(options.paths);
    sim::TestCase test{};
    if (const auto* grid = std::get_if<sim::ParameterSweep>(&whole)) {
        if (options.out) {
            throw sim::InputError(
                "laglab merge: --out is for an exploration, and these are of a sweep");
        }
        return present(*grid, options, test);
    }
    if (options.csv || options.report) {
        throw sim::InputError(
            "laglab merge: --csv and --report are for a sweep, and these are of an exploration");
    }
    const auto& [explorer, exploration] = std::get<sim::MergedExploration>(whole);
    ReproFiles out(options.out, {});
    const ExitStatus status =
        present(*explorer, exploration, options, out, run.job_options.jobs, test);
    if (test.error) {
        throw sim::InputError(*test.error);
    }
    out.warn_of_leftovers();
    return status;
}

} // namespace laglab::cli
