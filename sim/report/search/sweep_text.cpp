#include "sim/base/text/words.hpp"
#include "sim/report/search/measures.hpp"
#include "sim/report/search/reports.hpp"

#include <fmt/format.h>

#include <set>

namespace laglab::sim {
namespace {

std::string problems_of(const ParameterSweep& sweep, const Tally& tally) {
    const std::string own_file = sweep.plan.base.file + ":";
    std::vector<std::string> problems;
    const auto add = [&](const std::string& what, std::uint64_t runs) {
        problems.push_back(fmt::format("{} ({})", what, with_commas(runs)));
    };
    const auto shorten = [&](const std::string& place) {
        return place.starts_with(own_file) ? "line " + place.substr(own_file.size()) : place;
    };
    for (const auto& [gap, count] : tally.gaps) {
        add(shorten(gap.place) + (gap.place.empty() ? "" : ": ") + gap.missing, count);
    }
    for (const auto& [place, count] : tally.failures) {
        add(shorten(place), count);
    }
    for (const auto& [kind, count] : tally.findings) {
        add(kind, count);
    }
    return fmt::to_string(fmt::join(problems, ", "));
}

std::string describe_stretch(const OutcomeRange& stretch, bool is_first, bool is_last) {
    const std::string_view verb = std::array{"holds", "is inconclusive", "fails"}.at(
        index_of(stretch.first->tally.outcome()));
    const std::string& from = stretch.first->values.back();
    const std::string& to = stretch.last->values.back();
    if (is_first && is_last) {
        return fmt::format("{} at every value tried, from {} to {}", verb, from, to);
    }
    if (from == to) {
        return fmt::format("{} at {}", verb, from);
    }
    return fmt::format("{}{}{}", verb, is_first ? " up" : " from " + from,
                       is_last ? "" : " to " + to);
}

// A bisection tries hundreds of values. The table has the ends of each stretch, and a few between.
std::set<const SweepRow*> bisection_rows_to_show(const ParameterSweep& sweep) {
    constexpr std::ptrdiff_t parts = 8;
    std::set<const SweepRow*> shown;
    for (const std::vector<OutcomeRange>& cell : sweep.outcome_ranges()) {
        for (const auto& [first, last] : cell) {
            shown.insert({first, last});
        }
        for (std::ptrdiff_t part = 1; part < parts; ++part) {
            shown.insert(cell.front().first +
                         ((cell.back().last - cell.front().first) * part / parts));
        }
    }
    return shown;
}

} // namespace

std::string gaps_text(std::span<const Gap> gaps) {
    return join_each(gaps, [](const Gap& gap) {
        return "Not established: " + printable(gap.sentence()) + '\n';
    });
}

Cells sweep_cells(const ParameterSweep& sweep) {
    const std::vector<Measure> figures = figure_measures(sweep.total());
    Cells rows(1);
    std::ranges::transform(sweep.axes, std::back_inserter(rows.front()), &Axis::key);
    rows.front().emplace_back("passed");
    std::ranges::transform(figures, std::back_inserter(rows.front()), &Measure::name);
    rows.front().emplace_back("failures and findings (runs)");
    const std::set<const SweepRow*> shown = bisection_rows_to_show(sweep);
    for (const SweepRow& row : sweep.rows) {
        if (sweep.plan.bisect && !shown.contains(&row)) {
            continue;
        }
        std::vector<std::string>& cells = rows.emplace_back(row.values);
        const bool is_whole = row.tally.runs == sweep.plan.seeds;
        cells.push_back(format_rate(row.tally.pass_rate()) +
                        (is_whole ? "" : " of " + with_commas(row.tally.runs)));
        for (const Measure& figure : figures) {
            cells.push_back(figure.format(figure.of(row.tally)));
        }
        cells.push_back(problems_of(sweep, row.tally));
    }
    return rows;
}

std::vector<std::string> describe_edges(const ParameterSweep& sweep) {
    std::vector<std::string> lines;
    for (const std::vector<OutcomeRange>& cell : sweep.outcome_ranges()) {
        std::string& line = lines.emplace_back();
        for (std::size_t index = 0; index + 1 < sweep.axes.size(); ++index) {
            line +=
                fmt::format("{}={}, ", sweep.axes[index].key, cell.front().first->values[index]);
        }
        line += sweep.axes.back().key + ": ";
        for (const OutcomeRange& stretch : cell) {
            const bool is_last = &stretch == &cell.back();
            line +=
                describe_stretch(stretch, &stretch == cell.data(), is_last) + (is_last ? "" : ", ");
        }
    }
    for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis) {
        if (sweep.changes_nothing(axis)) {
            lines.push_back(sweep.axes[axis].key +
                            " made no difference: every value gave the same events");
        }
    }
    return lines;
}

std::string describe_runs(const ParameterSweep& sweep) {
    const Tally total = sweep.total();
    return fmt::format(
        "{}{} of {} runs passed, at {} for each row{}; {} repeated to the same digest",
        sweep.is_complete ? "" : "Interrupted, so this is only a part: ", with_commas(total.passed),
        with_commas(total.runs), counted(sweep.plan.seeds, "seed"),
        sweep.clocks ? fmt::format(", on {} clocks", name_of(*sweep.clocks)) : "",
        with_commas(total.repeated));
}

std::string sweep_text(const ParameterSweep& sweep, const std::string& program) {
    std::string text = fmt::format("{}\n\n{}\n{}  {}.\n{}", printable(sweep.name),
                                   aligned_text(sweep_cells(sweep)), heading_of(sweep.outcome()),
                                   describe_runs(sweep), gaps_text(sweep.gaps()));
    for (const std::string& edge : describe_edges(sweep)) {
        text += printable(edge) + '\n';
    }
    for (const SweepRow& row : sweep.rows) {
        if (const auto seed = row.tally.first_failed_seed) {
            const std::string command =
                shell_word(program) + " run " + run_arguments(sweep.variant_of(row), *seed);
            return text + "See the first failure with: " + printable(command) + '\n';
        }
    }
    return text;
}

} // namespace laglab::sim
