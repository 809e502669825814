#include "sim/search/sweep.hpp"

#include "sim/text/words.hpp"

#include <fmt/core.h>

#include <bit>

namespace laglab::sim {
namespace {

constexpr std::size_t cells_max = 10'000;
// Before it bisects, it looks at this many even parts, so that it sees a window too.
constexpr std::size_t scan_parts = 8;

std::vector<SweepRow> cells_of(std::span<const Axis> axes) {
    std::vector<SweepRow> cells(1);
    for (const Axis& axis : axes) {
        if (cells.size() * axis.values.size() > cells_max) {
            throw InputError(
                "laglab sweep: the grid has more than 10,000 cells; take larger steps");
        }
        for (const SweepRow& cell : std::exchange(cells, {})) {
            for (const std::string& value : axis.values) {
                cells.emplace_back(cell).values.push_back(value);
            }
        }
    }
    return cells;
}

} // namespace

Sweep::Sweep(SweepPlan chosen, Shelf files) : plan(std::move(chosen)) {
    std::ranges::transform(plan.vary, std::back_inserter(axes), parse_axis);
    rows = cells_of(axes);
    if (plan.bisect) {
        axes.push_back(parse_fine_axis(*plan.bisect));
    }
    Scenario scenario = load_scenario(plan.base.file, plan.base.overrides, std::move(files));
    scenario.require_players();
    name = scenario.name;
    warnings = scenario.warnings;
    shelf = std::move(scenario.shelf);

    SweepRow first;
    for (const Axis& axis : axes) {
        if (std::ranges::count(axes, axis.key, &Axis::key) > 1) {
            throw InputError(fmt::format("laglab sweep: {} is varied twice; give all its values to "
                                         "one option, with commas between",
                                         quote(axis.key)));
        }
        first.values.push_back(axis.values.front());
    }
    for (std::size_t index = 0; index < axes.size(); ++index) {
        const std::vector<std::string>& all = axes[index].values;
        const bool is_bisected = plan.bisect && index + 1 == axes.size();
        SweepRow row = first;
        for (const std::string& value : is_bisected ? std::vector{all.front(), all.back()} : all) {
            row.values[index] = value;
            const Variant variant = variant_of(row);
            shelf = load_scenario(variant.file, variant.overrides, shelf).shelf;
        }
    }
}

Variant Sweep::variant_of(const SweepRow& row) const {
    Variant variant = plan.base;
    for (std::size_t index = 0; index < axes.size(); ++index) {
        axes[index].apply(row.values[index], variant.overrides);
    }
    return variant;
}

void Sweep::run(const Crew& crew) {
    if (plan.bisect) {
        const std::vector<SweepRow> cells = std::exchange(rows, {});
        for (std::size_t index = 0; index < cells.size(); ++index) {
            bisect(cells[index], crew.for_part(index, 1, cells.size()));
        }
    } else {
        tally(rows, crew);
    }
    is_complete = !crew.is_interrupted();
    if (!is_complete) {
        std::erase_if(rows, [](const SweepRow& row) { return row.tally.runs == 0; });
    }
}

void Sweep::tally(std::span<SweepRow> chosen, const Crew& crew) const {
    std::vector<Variant> variants;
    for (const SweepRow& row : chosen) {
        variants.push_back(variant_of(row));
    }
    std::vector<Tally> tallies = tally_variants(variants, shelf, plan.seeds, crew);
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        chosen[index].tally = std::move(tallies[index]);
    }
}

void Sweep::bisect(const SweepRow& cell, const Crew& crew) {
    const std::vector<std::string>& values = axes.back().values;
    const std::size_t likely_probes =
        scan_parts + static_cast<std::size_t>(std::bit_width(values.size()));
    std::map<std::size_t, SweepRow> probes;
    const auto probe = [&](std::size_t position) {
        const auto [entry, is_new] = probes.try_emplace(position, cell);
        if (is_new) {
            entry->second.values.push_back(values[position]);
            tally({&entry->second, 1}, crew.for_part(probes.size() - 1, 1, likely_probes));
        }
    };
    for (std::size_t part = 0; part <= scan_parts; ++part) {
        probe((values.size() - 1) * part / scan_parts);
    }
    while (!crew.is_interrupted()) {
        const auto low = std::ranges::adjacent_find(probes, [](const auto& one, const auto& next) {
            return one.first + 1 < next.first &&
                   one.second.tally.holds() != next.second.tally.holds();
        });
        if (low == probes.end()) {
            break;
        }
        probe((low->first + std::next(low)->first) / 2);
    }
    for (auto& [position, row] : probes) {
        rows.push_back(std::move(row));
    }
}

Tally Sweep::total() const {
    Tally all;
    for (const SweepRow& row : rows) {
        all.add(row.tally);
    }
    return all;
}

std::vector<std::vector<Stretch>> Sweep::stretches() const {
    std::vector<std::vector<Stretch>> cells;
    const SweepRow* before = nullptr;
    for (const SweepRow& row : plan.bisect ? std::span(rows) : std::span<const SweepRow>()) {
        if (before == nullptr ||
            !std::equal(row.values.begin(), row.values.end() - 1, before->values.begin())) {
            cells.push_back({{&row, &row}});
        } else if (row.tally.holds() != before->tally.holds()) {
            cells.back().push_back({&row, &row});
        } else {
            cells.back().back().last = &row;
        }
        before = &row;
    }
    return cells;
}

} // namespace laglab::sim
