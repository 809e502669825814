#include "sim/base/text/markup.hpp"
#include "sim/base/text/table.hpp"
#include "sim/base/text/words.hpp"
#include "sim/report/html.hpp"
#include "sim/report/search/charts.hpp"
#include "sim/report/search/reports.hpp"
#include "sim/run/runner.hpp"

#include <fmt/format.h>

#include <cmath>

namespace laglab::sim {
namespace {

Tally both_sides(const Comparison& comparison) {
    Tally total = comparison.sides.front().tally;
    total.add(comparison.sides.back().tally);
    return total;
}

// A share changes by points, and anything else by a percentage.
std::string describe_change(const Measure& measure, std::optional<double> from,
                            std::optional<double> to) {
    if (!from || !to || measure.format(from) == measure.format(to)) {
        return "";
    }
    if (measure.unit == FigureUnit::share) {
        return fmt::format("{:+.3g} points", (*to - *from) * 100);
    }
    const double percent = *from > 0 ? std::round(((*to / *from) - 1) * 100) : 0;
    return percent != 0 ? fmt::format("{:+.0f}%", percent) : "";
}

Cells comparison_cells(const Comparison& comparison) {
    const auto& [left, right] = comparison.sides;
    Cells rows{{"", left.label, right.label, "change"}};
    for (const Measure& measure : all_measures(both_sides(comparison))) {
        const std::optional<double> from = measure.of(left.tally);
        const std::optional<double> to = measure.of(right.tally);
        rows.push_back({measure.name, measure.format(from), measure.format(to),
                        describe_change(measure, from, to)});
    }
    return rows;
}

std::string describe_seeds(const Comparison& comparison) {
    const auto& [left, right] = comparison.sides;
    return fmt::format(
        "{}Both ran on the same {}, {}. Outcomes are shares of the runs, and figures are means.",
        comparison.is_complete ? "" : "Interrupted. ", counted(left.tally.runs, "seed"),
        left.clocks == right.clocks
            ? fmt::format("on {} clocks", name_of(left.clocks))
            : fmt::format("but the first on {} clocks and the second on {} ones",
                          name_of(left.clocks), name_of(right.clocks)));
}

std::string report_of_first_run(const Variant& variant) {
    EventRecorder recorder;
    const Scenario scenario = load_scenario(variant.file, variant.overrides);
    const Result result = Runner(scenario).run(scenario.seed, {.watcher = &recorder});
    return html_report(scenario, result, recorder.events);
}

} // namespace

std::string comparison_text(const Comparison& comparison) {
    std::string text =
        fmt::format("{}\n\n{}\n{}\n", printable(comparison.title),
                    aligned_text(comparison_cells(comparison)), describe_seeds(comparison));
    text += gaps_text(comparison.gaps());
    if (!comparison.costs.empty()) {
        text += fmt::format("\nWhat it costs:\n  {}\n", fmt::join(comparison.costs, "\n  "));
    }
    return text;
}

std::string comparison_page(const Comparison& comparison) {
    std::string body = "<p>" + describe_seeds(comparison) + "</p>\n" +
                       gaps_html(comparison.gaps()) + "<section>\n";
    for (const Measure& measure : headline_measures(both_sides(comparison))) {
        Chart chart{measure, ""};
        for (const Comparison::Side& side : comparison.sides) {
            chart.points.push_back({side.label, "", measure.of(side.tally)});
        }
        body += bars(chart);
    }
    body += comparison.costs.empty() ? "</section>\n" : "</section>\n<h2>What it costs</h2>\n";
    for (const std::string& cost : comparison.costs) {
        body += "<p>" + markup_line(cost) + "</p>\n";
    }
    for (const Comparison::Side& side : comparison.sides) {
        body += fmt::format(
            "<h2>{0}, on the first seed</h2>\n<iframe title=\"{0}\" srcdoc=\"{1}\"></iframe>\n",
            markup_line(side.label), markup_text(report_of_first_run(side.variant)));
    }
    return chart_page(comparison.title, body + html_table(comparison_cells(comparison)));
}

} // namespace laglab::sim
