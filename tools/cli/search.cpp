#include "tools/cli/search.hpp"

#include "sim/load/links/link_settings.hpp"
#include "sim/report/search/comparison_report.hpp"
#include "sim/report/search/data.hpp"
#include "sim/report/search/exploration_text.hpp"
#include "sim/report/search/sweep_page.hpp"
#include "sim/report/search/sweep_text.hpp"
#include "sim/search/shards.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/output_files.hpp"
#include "tools/cli/read_option.hpp"
#include "tools/cli/repro_files.hpp"
#include "tools/cli/search_run.hpp"
#include "tools/cli/search_series.hpp"

#include <fmt/core.h>

namespace laglab::cli {
namespace {

constexpr std::chrono::seconds default_time{30};

Duration duration_option(const std::string& name, const std::string& text, Duration max) {
    return read_option(name, text, Duration{}, [max](const sim::yaml::Node& node) {
        const Duration duration = sim::yaml::read_duration(node);
        if (duration < std::chrono::milliseconds(1) || duration > max) {
            sim::yaml::fail_expecting(
                node, fmt::format("a duration from 1ms to {}s", max.count() / 1'000'000));
        }
        return duration;
    });
}

// Without its file.
sim::ExplorePlan explore_plan(const Options& options, const SearchOptions& search) {
    using namespace std::chrono_literals;
    sim::ExplorePlan plan{.base = {"", options.overrides},
                          .shifts_phases = search.shifts_phases,
                          .mashes = search.mashes};
    plan.faults = search.faults.value_or(std::max(plan.faults, search.enumerated.value_or(0)));
    plan.enumerated = search.enumerated.value_or(plan.enumerated);
    if (search.time) {
        plan.time = duration_option("--time", *search.time, 30 * 24h);
        plan.tries = INT64_MAX;
    } else if (!search.tries && !search.enumerated && !search.shard) {
        plan.time = default_time;
    }
    if (search.tries) {
        plan.tries = *search.tries;
    }
    if (search.delay_max) {
        plan.delay_max = duration_option("--max-delay", *search.delay_max, 10s);
    }
    if (search.input_shift_max) {
        plan.input_shift_max = duration_option("--shift-inputs", *search.input_shift_max, 1h);
    }
    return plan;
}

std::optional<ReproFiles> repro_files_for(const SearchOptions& search,
                                          std::vector<std::string> inputs) {
    return search.out && !search.shard
               ? std::make_optional<ReproFiles>(*search.out, std::move(inputs))
               : std::nullopt;
}

ExitStatus present(const sim::ParameterSweep& sweep, const Options& options,
                   const SearchOptions& search, sim::TestCase& test) {
    test.name = sweep.name;
    test.report = sim::sweep_text(sweep, options.program);
    test.outcome = sweep.outcome();
    test.complaint = test.outcome == sim::Outcome::inconclusive ? sweep.gaps().front().sentence()
                                                                : sim::describe_runs(sweep);
    print(options.json ? sim::sweep_json(sweep) : test.report);
    if (search.csv) {
        write_output(*search.csv, sim::sweep_csv(sweep));
    }
    if (options.report) {
        write_output(*options.report, FileKind::page, sim::sweep_page(sweep));
    }
    return sweep.is_complete ? status_for(test.outcome) : ExitStatus::unfinished;
}

ExitStatus present(const sim::Explorer& explorer, const sim::Exploration& exploration,
                   const Options& options, std::optional<ReproFiles>& out, unsigned jobs,
                   sim::TestCase& test) {
    const sim::Repros repros = sim::make_repros(explorer, exploration, jobs);
    std::vector<std::string> files;
    try {
        files = out ? out->write(repros, explorer.scenario) : files;
    } catch (const sim::InputError& error) {
        test.error = error.what(); // What was found is still told.
    }
    test.name = explorer.scenario.name;
    test.report = sim::exploration_text(explorer, exploration, repros, files, options.program);
    print(options.json ? sim::exploration_json(explorer, exploration, repros, files) : test.report);
    test.outcome = explorer.outcome(exploration);
    if (test.outcome != sim::Outcome::pass) {
        test.complaint = repros.shrunk.empty() ? explorer.gaps(exploration).front().sentence()
                                               : repros.shrunk.front().symptoms.front().second;
    }
    if (exploration.is_interrupted) {
        return ExitStatus::unfinished;
    }
    return test.error ? ExitStatus::bad_input : status_for(test.outcome);
}

} // namespace

ExitStatus sweep(const Options& options, const SearchOptions& search) {
    if (search.out && !search.shard) {
        throw sim::InputError(
            "laglab sweep: --out is for a shard; keep the result with --csv, --json or --report");
    }
    SearchSeries series(options, search);
    return series.run([&](sim::TestCase& test) {
        SearchRun run(options, search);
        sim::ParameterSweep grid(
            {{test.file, options.overrides}, search.vary, search.bisect, search.seeds});

        std::ranges::for_each(grid.warnings, print_error);
        grid.run(run.job_options);
        if (search.shard) {
            return run.finish_shard([&] { return sim::shard_text(grid, run.job_options.shard); });
        }
        run.finish();
        return present(grid, options, search, test);
    });
}

ExitStatus explore(const Options& options, const SearchOptions& search) {
    SearchSeries series(options, search);
    std::optional<ReproFiles> out = repro_files_for(search, series.files());
    sim::ExplorePlan plan = explore_plan(options, search);
    const ExitStatus status = series.run([&](sim::TestCase& test) {
        SearchRun run(options, search);
        plan.base.file = test.file;
        const sim::Explorer explorer(plan);

        std::ranges::for_each(explorer.scenario.warnings, print_error);
        const sim::Exploration exploration = explorer.run(run.job_options);
        if (search.shard) {
            return run.finish_shard(
                [&] { return sim::shard_text(explorer, exploration, run.job_options.shard); });
        }
        run.finish();
        if (exploration.is_interrupted) {
            print_error("laglab: interrupted; this is what was found so far");
        }
        return present(explorer, exploration, options, out, run.job_options.jobs, test);
    });
    if (out && status <= ExitStatus::failed) {
        out->tell_of_leftovers();
    }
    return status;
}

ExitStatus compare(const Options& options, const SearchOptions& search) {
    SearchRun run(options, search);
    sim::Comparison comparison(options.paths, options.overrides, search.seeds);

    std::ranges::for_each(comparison.warnings, print_error);
    comparison.run(run.job_options);
    run.finish();
    print(options.json ? sim::comparison_json(comparison) : sim::comparison_text(comparison));
    if (options.report) {
        write_output(*options.report, FileKind::page, sim::comparison_page(comparison));
    }
    return status_for(sim::outcome_of(false, !comparison.gaps().empty()));
}

ExitStatus merge(const Options& options, const SearchOptions& search) {
    SearchRun run(options, search);
    run.finish();
    const auto whole = sim::merge_shards(options.paths);
    const auto* grid = std::get_if<sim::ParameterSweep>(&whole);
    if (grid != nullptr ? search.out.has_value() : search.csv || options.report) {
        throw sim::InputError(
            grid != nullptr ? "laglab merge: --out is for an exploration, and these are of a sweep"
                            : "laglab merge: --csv and --report are for a sweep, and these are of "
                              "an exploration");
    }
    sim::TestCase test{};
    if (grid != nullptr) {

        return present(*grid, options, search, test);
    }
    const auto& [explorer, exploration] = std::get<sim::MergedExploration>(whole);
    std::optional<ReproFiles> out = repro_files_for(search, {});
    const ExitStatus status =
        present(*explorer, exploration, options, out, run.job_options.jobs, test);
    if (test.error) {
        throw sim::InputError(*test.error);
    }
    if (out) {
        out->tell_of_leftovers();
    }
    return status;
}

} // namespace laglab::cli
