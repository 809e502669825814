#include "tools/cli/search_run.hpp"

#include "sim/base/os/interrupts.hpp"
#include "sim/base/text/words.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/output_files.hpp"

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
            fmt::format("--shard {}: expected I/N, such as 2/8, where I is from 1 "
                        "to N, and N is at most 100000",
                        text));
    }
    return {number(0) - 1, number(1)};
}

} // namespace

SearchRun::SearchRun(const Options& options, const SearchOptions& search)
    : job_options{.jobs = options.jobs.value_or(std::max(std::thread::hardware_concurrency(), 1U)),
                  .is_interrupted = sim::os::is_interrupted,
                  .on_progress = [this](double share) { progress_.set(0, share); }},
      search_(search) {
    if (search.shard) {
        job_options.shard = parse_shard(*search.shard);
        if (!search.out || options.json || options.report || search.csv) {
            throw sim::InputError("--shard writes its part to --out FILE, and nothing else; give "
                                  "--json, --csv and --report to 'laglab merge'");
        }
        if (search.time || search.bisect) {
            throw sim::InputError(search.time ? "--shard cannot go with --time, since each machine "
                                                "would stop at a different point; use --tries"
                                              : "--shard cannot go with --bisect, since each of "
                                                "its steps needs the previous one; use --vary");
        }
        check_outputs({{FileKind::shard, search.out}});
    }
    require_distinct({search.out, search.csv, options.report});
    check_outputs({{FileKind::table, search.csv}, {FileKind::page, options.report}});
    sim::os::defer_interrupts();
}

bool SearchRun::finish() {
    progress_.clear();
    sim::os::stop_deferring_interrupts();
    return sim::os::is_interrupted();
}

ExitStatus SearchRun::finish_shard(const std::function<std::string()>& text) {
    if (finish()) {
        print_error(
            "laglab: interrupted; an incomplete shard cannot be merged, so none was written");
        return ExitStatus::unfinished;
    }
    const std::string path = search_.out.value_or("");
    write_output(path, text());
    print(sim::printable(fmt::format("Shard {} of {} is in {}.", job_options.shard.index + 1,
                                     job_options.shard.count, path)) +
          '\n');
    return ExitStatus::passed;
}

} // namespace laglab::cli
