#include "tools/cli/search_run.hpp"

#include "sim/base/os/interrupts.hpp"
#include "sim/base/text/words.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/output_files.hpp"
#include "tools/cli/scenario_files.hpp"

#include <fmt/core.h>

#include <charconv>
#include <thread>

namespace laglab::cli {
namespace {

constexpr std::uint32_t shards_max = 100'000;

sim::Shard parse_shard(const std::string& text) {
    const sim::Words parts = sim::split(text, '/');
    const auto number = [&](std::size_t index) {
        std::uint32_t value = 0;
        const std::string_view part = parts.size() == 2 ? parts[index] : "";
        const char* const end = std::to_address(part.end());
        return std::from_chars(std::to_address(part.begin()), end, value).ptr == end ? value : 0;
    };
    if (number(0) == 0 || number(0) > number(1) || number(1) > shards_max) {
        throw sim::InputError(
            "--shard " + text +
            ": expected I/N, such as 2/8, where I is from 1 to N, and N is at most 100000");
    }
    return {number(0) - 1, number(1)};
}

} // namespace

SearchRun::SearchRun(const Options& options)
    : job_options{.jobs = options.jobs.value_or(std::max(std::thread::hardware_concurrency(), 1U)),
                  .is_interrupted = sim::os::is_interrupted,
                  .on_progress = [this](double share) { progress_.set(0, share); }},
      out_(options.out.value_or("")) {
    if (options.shard) {
        job_options.shard = parse_shard(*options.shard);
        if (!options.out || options.json || options.report || options.csv) {
            throw sim::InputError("--shard writes its part to --out FILE, and nothing else; give "
                                  "--json, --csv and --report to 'laglab merge'");
        }
        if (options.time || options.bisect) {
            throw sim::InputError(options.time
                                      ? "--shard cannot go with --time, since each machine "
                                        "would stop at a different point; use --tries"
                                      : "--shard cannot go with --bisect, since each of "
                                        "its steps needs the previous one; use --vary");
        }
        check_output(options.out, FileKind::shard);
    }
    require_distinct({options.out, options.csv, options.report});
    check_output(options.csv, FileKind::table);
    check_output(options.report, FileKind::page);
    sim::os::defer_interrupts();
}

void SearchRun::finish() {
    progress_.clear();
    sim::os::stop_deferring_interrupts();
}

ExitStatus SearchRun::finish_shard(const std::function<std::string()>& text) {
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

} // namespace laglab::cli
