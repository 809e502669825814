#include "sim/base/text/markup.hpp"
#include "sim/report/search/charts.hpp"
#include "sim/report/search/reports.hpp"

#include <fmt/format.h>

#include <set>

namespace laglab::sim {
namespace {

// More curves than this cannot be told apart.
constexpr std::size_t curves_max = 6;
constexpr std::size_t panels_max = 24;

// A chart shows two axes: a bisected one or else the first, and the first of the rest. The values
// of the other axes choose its panel.
std::string sweep_charts(const ParameterSweep& sweep) {
    const std::size_t x = sweep.plan.bisect ? sweep.axes.size() - 1 : 0;
    const std::size_t series = x == 0 ? 1 : 0;
    const bool has_series = sweep.axes.size() > 1;
    const auto panel_of = [&](const SweepRow& row) {
        std::vector<std::string> settings;
        for (std::size_t index = 0; index < sweep.axes.size(); ++index) {
            if (index != x && index != series) {
                settings.push_back(sweep.axes[index].key + "=" + row.values[index]);
            }
        }
        return fmt::to_string(fmt::join(settings, ", "));
    };
    const auto draw = [&](const Measure& measure, const std::string& panel, bool is_outcome) {
        Chart chart{measure, sweep.axes[x].key, has_series ? sweep.axes[series].key : ""};
        for (const SweepRow& row : sweep.rows) {
            if (panel_of(row) == panel) {
                chart.points.push_back(
                    {row.values[x], has_series ? row.values[series] : "", measure.of(row.tally)});
            }
        }
        const bool is_map = has_series && !sweep.plan.bisect &&
                            (is_outcome || sweep.axes[series].values.size() > curves_max);
        return is_map ? heat_map(chart) : curves(chart);
    };

    const Tally total = sweep.total();
    std::set<std::string> panels;
    std::string html;
    for (const SweepRow& row : sweep.rows) {
        const std::string panel = panel_of(row);
        if (!panels.insert(panel).second) {
            continue;
        }
        if (panels.size() > panels_max) {
            return html + "<p>The rest is only in the table.</p>\n";
        }
        html += (panel.empty() ? "" : "<h2>" + markup_line(panel) + "</h2>\n") + "<section>\n";
        for (const Measure& measure : outcome_measures(total)) {
            html += draw(measure, panel, true);
        }
        for (const Measure& measure : figure_measures(total)) {
            html += draw(measure, panel, false);
        }
        html += "</section>\n";
    }
    return html;
}

} // namespace

std::string sweep_page(const ParameterSweep& sweep) {
    std::string body = fmt::format("<p><b>{}</b> {}: {}.</p>\n{}", heading_of(sweep.outcome()),
                                   markup_line(sweep.plan.base.file), describe_runs(sweep),
                                   gaps_html(sweep.gaps()));
    for (const std::string& edge : describe_edges(sweep)) {
        body += "<p><b>" + markup_line(edge) + "</b></p>\n";
    }
    return chart_page(sweep.name, body + (sweep.axes.empty() ? "" : sweep_charts(sweep)) +
                                      html_table(sweep_cells(sweep)));
}

} // namespace laglab::sim
