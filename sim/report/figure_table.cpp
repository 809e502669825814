#include "sim/report/figure_table.hpp"

#include "sim/base/text/table.hpp"

#include <fmt/format.h>

namespace laglab::sim {
namespace {

std::string figure_cell(FigureKind kind, const Samples& samples) {
    if (samples.count == 0) {
        return "-";
    }
    const std::string mean = format_figure(kind, samples.mean());
    const std::string worst = format_figure(kind, samples.max);
    return mean == worst ? mean : fmt::format("{} ({})", mean, worst);
}

} // namespace

std::vector<std::vector<std::string>> figure_cells(const Scenario& scenario,
                                                   const Figures& figures) {
    std::vector<std::vector<std::string>> rows{{"player", "ability", "uses/s", "feedback",
                                                "confirmation", "rejected", "correction", "lasting",
                                                "moved by, cm", "bytes/s"}};
    for (const auto& [subject, row] : figures) {
        const auto& [player, ability] = subject;
        std::vector<std::string>& cells = rows.emplace_back();
        cells.push_back(scenario.definitions.actors[player].name);
        cells.push_back(ability ? scenario.definitions.abilities[*ability].name : "(all)");
        for (std::size_t kind = 0; kind < row.size(); ++kind) {
            cells.push_back(figure_cell(static_cast<FigureKind>(kind), row.at(kind)));
        }
    }
    return rows;
}

std::string figures_text(const Scenario& scenario, const Figures& figures) {
    return aligned_text(figure_cells(scenario, figures)) +
           "Each is a mean, with the worst in brackets.\n";
}

} // namespace laglab::sim
