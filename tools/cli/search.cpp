#include "tools/cli/search.hpp"

#include "sim/loading/links/link_settings.hpp"
#include "sim/loading/sources/files.hpp"
#include "sim/report/search/comparison_report.hpp"
#include "sim/report/search/data.hpp"
#include "sim/report/search/exploration_text.hpp"
#include "sim/report/search/sweep_page.hpp"
#include "sim/report/search/sweep_text.hpp"
#include "sim/search/shards.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/read_option.hpp"
#include "tools/cli/search_run.hpp"

#include <fmt/core.h>

#include <filesystem>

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

sim::ExplorePlan explore_plan(const Options& options, const SearchOptions& search) {
    using namespace std::chrono_literals;
    sim::ExplorePlan plan{.base = {options.paths.front(), options.overrides},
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

// It may replace what it wrote before, and nothing else.
void check_repro_path(const std::string& path, const Options& options) {
    const std::string text = sim::is_file(path) ? sim::read_file(path) : "";
    if (!text.empty() && !text.starts_with(sim::repro_mark)) {
        refuse_to_overwrite(path);
    }
    check_output(path, options.paths, true);
}

// FILE.yaml, FILE-2.yaml and so on.
std::vector<std::string> write_repros(const sim::Repros& repros, const std::string& out,
                                      const Options& options) {
    std::vector<std::string> files;
    for (const sim::Repro& repro : repros.shrunk) {
        std::filesystem::path path = out;
        if (!files.empty()) {
            path.replace_filename(fmt::format("{}-{}{}", path.stem().string(), files.size() + 1,
                                              path.extension().string()));
        }
        check_repro_path(files.emplace_back(path.string()), options);
        write_output(files.back(), sim::repro_file_text(repro));
    }
    return files;
}

ExitStatus present(const sim::Sweep& sweep, const Options& options, const SearchOptions& search) {
    print(options.json ? sim::sweep_json(sweep) : sim::sweep_text(sweep, options.program));
    if (search.csv) {
        write_output(*search.csv, sim::sweep_csv(sweep));
    }
    if (options.report) {
        write_output(*options.report, sim::sweep_page(sweep));
    }
    if (!sweep.is_complete) {
        return ExitStatus::unfinished;
    }
    return sweep.total().holds() ? ExitStatus::passed : ExitStatus::failed;
}

ExitStatus present(const sim::Explorer& explorer, const sim::Exploration& exploration,
                   const Options& options, const SearchOptions& search, unsigned jobs) {
    const sim::Repros repros = sim::make_repros(explorer, exploration, jobs);
    std::vector<std::string> files;
    ExitStatus status = repros.shrunk.empty() ? ExitStatus::passed : ExitStatus::failed;
    try {
        files = search.out ? write_repros(repros, *search.out, options) : files;
    } catch (const sim::InputError& error) {
        print_error(error.what()); // What was found is still told.
        status = ExitStatus::bad_input;
    }
    print(options.json
              ? sim::exploration_json(explorer, exploration, repros, files)
              : sim::exploration_text(explorer, exploration, repros, files, options.program));
    return status;
}

} // namespace

ExitStatus sweep(const Options& options, const SearchOptions& search) {
    if (search.out && !search.shard) {
        throw sim::InputError(
            "laglab sweep: --out is for a shard; keep the result with --csv, --json or --report");
    }
    SearchRun run(options, search);
    sim::Sweep grid(
        {{options.paths.front(), options.overrides}, search.vary, search.bisect, search.seeds});
    require_unread({search.out, search.csv, options.report}, grid.shelf);
    std::ranges::for_each(grid.warnings, print_error);
    grid.run(run.crew);
    if (search.shard) {
        return run.finish_shard([&] { return sim::shard_text(grid, run.crew.shard); });
    }
    run.finish();
    return present(grid, options, search);
}

ExitStatus explore(const Options& options, const SearchOptions& search) {
    SearchRun run(options, search);
    if (search.out && !search.shard) {
        check_repro_path(*search.out, options);
    }
    const sim::Explorer explorer(explore_plan(options, search));
    require_unread({search.out}, explorer.scenario.shelf);
    std::ranges::for_each(explorer.scenario.warnings, print_error);
    const sim::Exploration exploration = explorer.run(run.crew);
    if (search.shard) {
        return run.finish_shard(
            [&] { return sim::shard_text(explorer, exploration, run.crew.shard); });
    }
    const bool is_interrupted = run.finish();
    if (is_interrupted) {
        print_error("laglab: interrupted; this is what was found so far");
    }
    return std::max(present(explorer, exploration, options, search, run.crew.jobs),
                    is_interrupted ? ExitStatus::unfinished : ExitStatus::passed);
}

ExitStatus compare(const Options& options, const SearchOptions& search) {
    SearchRun run(options, search);
    sim::Comparison comparison(options.paths, options.overrides, search.seeds);
    require_unread({options.report}, comparison.shelf);
    std::ranges::for_each(comparison.warnings, print_error);
    comparison.run(run.crew);
    run.finish();
    print(options.json ? sim::comparison_json(comparison) : sim::comparison_text(comparison));
    if (options.report) {
        write_output(*options.report, sim::comparison_page(comparison));
    }
    return comparison.is_complete ? ExitStatus::passed : ExitStatus::unfinished;
}

ExitStatus merge(const Options& options, const SearchOptions& search) {
    SearchRun run(options, search);
    run.finish();
    const auto whole = sim::merge_shards(options.paths);
    const auto* grid = std::get_if<sim::Sweep>(&whole);
    if (grid != nullptr ? search.out.has_value() : search.csv || options.report) {
        throw sim::InputError(
            grid != nullptr ? "laglab merge: --out is for an exploration, and these are of a sweep"
                            : "laglab merge: --csv and --report are for a sweep, and these are of "
                              "an exploration");
    }
    if (grid != nullptr) {
        require_unread({search.csv, options.report}, grid->shelf);
        return present(*grid, options, search);
    }
    const auto& [explorer, exploration] = std::get<sim::MergedExploration>(whole);
    return present(*explorer, exploration, options, search, run.crew.jobs);
}

} // namespace laglab::cli
