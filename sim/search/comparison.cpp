#include "sim/search/comparison.hpp"

#include "sim/model/fix_info.hpp"

#include <fmt/format.h>

#include <bit>

namespace laglab::sim {
namespace {

std::string label_of(const Fixes& fixes) {
    if (fixes.on.count() != 1) {
        return fixes.on.all() ? "all fixes" : fmt::format("{} fixes", fixes.on.count());
    }
    return std::string(
        fix_names.at(static_cast<std::size_t>(std::countr_zero(fixes.on.to_ulong()))));
}

Scenario load_side(Comparison::Side& side, FileCache& file_cache) {
    Scenario scenario =
        load_scenario(side.variant.file, side.variant.overrides, std::move(file_cache));
    scenario.require_players();
    file_cache = scenario.file_cache;
    if (!scenario.clocks) {
        set_free_clocks(side.variant.overrides);
        scenario = load_scenario(side.variant.file, side.variant.overrides, file_cache);
    }
    side.clocks = scenario.clocks.value_or(Clocks::free);
    return scenario;
}

Scenario load_with_fixes(Comparison::Side& side, FileCache& file_cache) {
    Scenario scenario = load_side(side, file_cache);
    if (scenario.definitions.rules.fixes.on.none()) {
        if (side.variant.overrides.fixes) {
            throw InputError("laglab compare: with no fix, both sides would be the same; name some "
                             "with --fixes, or give a second file");
        }
        side.variant.overrides.fixes = "all";
        scenario = load_side(side, file_cache);
    }
    side.label = label_of(scenario.definitions.rules.fixes);
    return scenario;
}

} // namespace

Comparison::Comparison(std::span<const std::string> files, const Overrides& overrides,
                       std::uint64_t seed_count)
    : sides{{{files.front(), {files.front(), overrides}},
             {files.back(), {files.back(), overrides}}}},
      seeds(seed_count), file_cache(parsing_once({})) {
    auto& [left, right] = sides;
    const bool is_of_fixes = files.size() == 1;
    if (is_of_fixes) {
        left.variant.overrides.fixes = "none";
        left.label = "stock";
    }
    const Scenario second =
        is_of_fixes ? load_with_fixes(right, file_cache) : load_side(right, file_cache);
    const Scenario first = load_side(left, file_cache);
    first_seed = first.seed;
    left.variant.overrides.seed = right.variant.overrides.seed = std::to_string(first_seed);
    title = first.name == second.name ? first.name : first.name + ", beside: " + second.name;
    warnings = first.warnings;
    if (!is_of_fixes) {
        std::ranges::copy(second.warnings, std::back_inserter(warnings));
    }
    const Fixes& first_fixes = first.definitions.rules.fixes;
    const Fixes& second_fixes = second.definitions.rules.fixes;
    for (std::size_t index = 0; index < fix_names.size(); ++index) {
        if (const auto fix = static_cast<Fix>(index);
            first_fixes.has(fix) != second_fixes.has(fix)) {
            costs.push_back(
                fmt::format("{}: {}", name_of(fix),
                            cost_of(fix, first_fixes.has(fix) ? first_fixes : second_fixes)));
        }
    }
}

void Comparison::run(const JobOptions& job_options) {
    auto& [left, right] = sides;
    // In turns, so that after Ctrl-C both sides have had the same seeds.
    const std::uint64_t turn = std::clamp<std::uint64_t>(seeds / 10, 100, 10'000);
    for (std::uint64_t done = 0; done < seeds && is_complete; done += turn) {
        std::array variants{left.variant, right.variant};
        variants[0].overrides.seed = variants[1].overrides.seed = std::to_string(first_seed + done);
        const std::uint64_t count = std::min(turn, seeds - done);
        const std::vector<Tally> tallies =
            tally_variants(variants, file_cache, count, job_options.for_part(done, count, seeds));
        is_complete = !job_options.is_interrupted();
        if (is_complete) {
            left.tally.add(tallies.front());
            right.tally.add(tallies.back());
        }
    }
}

std::vector<Gap> Comparison::gaps() const {
    Tally total = sides.front().tally;
    total.add(sides.back().tally);
    return gaps_of(total, is_complete);
}

} // namespace laglab::sim
