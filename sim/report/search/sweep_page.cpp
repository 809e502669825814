#include "sim/report/search/sweep_page.hpp"

#include "sim/base/text/markup.hpp"
#include "sim/report/search/charts.hpp"
#include "sim/report/search/gaps_text.hpp"
#include "sim/report/search/sweep_text.hpp"

#include <fmt/format.h>

namespace laglab::sim {
namespace {

// More curves than this cannot be told apart.
constexpr std::size_t curves_max = 6;
constexpr std::size_t panels_max = 24;

// Two axes fit a chart: a bisected one or else the first, and the first of the rest.
class Layout {
public:
    explicit Layout(const ParameterSweep& sweep)
        : sweep_(sweep), x_(sweep.plan.bisect ? sweep.axes.size() - 1 : 0) {
        if (sweep.axes.size() > 1) {
            series_ = x_ == 0 ? 1 : 0;
        }
    }

    // The values of the other axes.
    [[nodiscard]] std::string panel_of(const SweepRow& row) const {
        std::vector<std::string> settings;
        for (std::size_t index = 0; index < sweep_.axes.size(); ++index) {
            if (index != x_ && index != series_) {
                settings.push_back(sweep_.axes[index].key + "=" + row.values[index]);
            }
        }
        return fmt::to_string(fmt::join(settings, ", "));
    }

    [[nodiscard]] std::string draw(const Measure& measure, const std::string& panel,
                                   bool is_outcome) const {
        Chart chart{measure, sweep_.axes[x_].key, series_ ? sweep_.axes[*series_].key : ""};
        for (const SweepRow& row : sweep_.rows) {
            if (panel_of(row) == panel) {
                chart.points.push_back(
                    {row.values[x_], series_ ? row.values[*series_] : "", measure.of(row.tally)});
            }
        }
        const bool is_map = series_ && !sweep_.plan.bisect &&
                            (is_outcome || sweep_.axes[*series_].values.size() > curves_max);
        return is_map ? heat_map(chart) : curves(chart);
    }

private:
    const ParameterSweep& sweep_;
    std::size_t x_;
    std::optional<std::size_t> series_;
};

std::string sweep_charts(const ParameterSweep& sweep) {
    const Layout layout(sweep);
    const Tally total = sweep.total();
    std::vector<std::string> panels;
    std::string html;
    for (const SweepRow& row : sweep.rows) {
        const std::string panel = layout.panel_of(row);
        if (std::ranges::count(panels, panel) > 0) {
            continue;
        }
        if (panels.size() == panels_max) {
            return html + "<p>The rest is only in the table.</p>\n";
        }
        panels.push_back(panel);
        html += (panel.empty() ? "" : "<h2>" + markup_line(panel) + "</h2>\n") + "<section>\n";
        for (const Measure& measure : outcome_measures(total)) {
            html += layout.draw(measure, panel, true);
        }
        for (const Measure& measure : figure_measures(total)) {
            html += layout.draw(measure, panel, false);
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
