#include "sim/search/comparison.hpp"

#include "sim/scenario/fix_info.hpp"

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

Scenario load_side(const Comparison::Side& side) {
    Scenario scenario = load_scenario(side.variant.file, side.variant.overrides);
    scenario.require_players();
    return scenario;
}

void choose_fixes(Comparison::Side& stock, Comparison::Side& improved) {
    const auto fixes = [&] { return load_side(improved).definitions.rules.fixes; };
    if (fixes().on.none()) {
        if (improved.variant.overrides.fixes) {
            throw InputError("laglab compare: with no fix, both sides would be the same; name some "
                             "with --fixes, or give a second file");
        }
        improved.variant.overrides.fixes = "all";
    }
    improved.label = label_of(fixes());
    stock.variant.overrides.fixes = "none";
    stock.label = "stock";
}

} // namespace

Comparison compare(std::span<const std::string> files, const Overrides& overrides,
                   std::uint64_t seeds, const Crew& crew) {
    Comparison comparison{.sides = {{{files.front(), {files.front(), overrides}},
                                     {files.back(), {files.back(), overrides}}}},
                          .seeds = seeds};
    auto& [left, right] = comparison.sides;
    if (files.size() == 1) {
        choose_fixes(left, right);
    }
    const Scenario first = load_side(left);
    const Scenario second = load_side(right);
    left.variant.overrides.seed = right.variant.overrides.seed = std::to_string(first.seed);
    comparison.title =
        first.name == second.name ? first.name : first.name + ", beside: " + second.name;
    comparison.warnings = first.warnings;
    if (files.size() > 1) {
        std::ranges::copy(second.warnings, std::back_inserter(comparison.warnings));
    }
    const Fixes& first_fixes = first.definitions.rules.fixes;
    const Fixes& second_fixes = second.definitions.rules.fixes;
    for (std::size_t index = 0; index < fix_names.size(); ++index) {
        if (const auto fix = static_cast<Fix>(index);
            first_fixes.has(fix) != second_fixes.has(fix)) {
            comparison.costs.push_back(
                fmt::format("{}: {}", name_of(fix),
                            cost_of(fix, first_fixes.has(fix) ? first_fixes : second_fixes)));
        }
    }

    // In turns, so that after Ctrl-C both sides have had the same seeds.
    const std::uint64_t turn = std::clamp<std::uint64_t>(seeds / 10, 100, 10'000);
    for (std::uint64_t done = 0; done < seeds && comparison.is_complete; done += turn) {
        std::array variants{left.variant, right.variant};
        variants[0].overrides.seed = variants[1].overrides.seed = std::to_string(first.seed + done);
        const std::uint64_t count = std::min(turn, seeds - done);
        Crew part = crew;
        part.on_progress = [&](double share) {
            crew.on_progress((static_cast<double>(done) + (share * static_cast<double>(count))) /
                             static_cast<double>(seeds));
        };
        const std::vector<Tally> tallies = tally_variants(variants, {}, count, part);
        comparison.is_complete = !crew.is_interrupted();
        if (comparison.is_complete) {
            left.tally.add(tallies.front());
            right.tally.add(tallies.back());
        }
    }
    return comparison;
}

} // namespace laglab::sim
