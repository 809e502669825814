#include "sim/report/search/measures.hpp"

#include "sim/base/text/units.hpp"

#include <set>

namespace laglab::sim {
namespace {

double share_of_runs(std::uint64_t count, const Tally& tally) {
    return static_cast<double>(count) / static_cast<double>(std::max<std::uint64_t>(tally.runs, 1));
}

} // namespace

std::string Measure::format(std::optional<double> value) const {
    if (!value) {
        return "-";
    }
    return unit == FigureUnit::share ? format_rate(*value) : format_figure(unit, *value);
}

std::vector<Measure> outcome_measures(const Tally& total) {
    std::vector<Measure> measures{{"passed", FigureUnit::share, &Tally::pass_rate}};
    if (total.inconclusive > 0) {
        const auto share = [](const Tally& tally) {
            return share_of_runs(tally.inconclusive, tally);
        };
        measures.push_back({"inconclusive", FigureUnit::share, share});
    }
    for (const auto& [counts, suffix] :
         {std::pair(&Tally::failures, " fails"), {&Tally::findings, ""}}) {
        for (const auto& entry : total.*counts) {
            const auto share = [member = counts, name = entry.first](const Tally& tally) {
                const auto found = (tally.*member).find(name);
                return share_of_runs(found == (tally.*member).end() ? 0 : found->second, tally);
            };
            measures.push_back({entry.first + suffix, FigureUnit::share, share});
        }
    }
    return measures;
}

std::vector<Measure> figure_measures(const Tally& total, const std::string& ability) {
    std::vector<Measure> measures;
    for (std::size_t index = 0; index < figure_kinds.size(); ++index) {
        const auto kind = static_cast<FigureKind>(index);
        const auto mean = [kind, ability](const Tally& tally) {
            const FigureSum sum = tally.of_all_players(kind, ability);
            return sum.count > 0 ? std::optional(sum.mean()) : std::nullopt;
        };
        if (mean(total)) {
            measures.push_back(
                {(ability.empty() ? "" : ability + ": ") + std::string(info_of(kind).name),
                 info_of(kind).unit, mean});
        }
    }
    return measures;
}

std::vector<Measure> headline_measures(const Tally& total) {
    std::vector<Measure> measures = outcome_measures(total);
    std::ranges::move(figure_measures(total), std::back_inserter(measures));
    return measures;
}

std::vector<Measure> all_measures(const Tally& total) {
    std::set<std::string> abilities{""};
    std::vector<Measure> measures = headline_measures(total);
    for (const auto& [name, sum] : total.figures) {
        if (abilities.insert(name.ability).second) {
            std::ranges::move(figure_measures(total, name.ability), std::back_inserter(measures));
        }
    }
    return measures;
}

std::string format_rate(double share) {
    if (share > 0 && share < 0.0001) {
        return "<0.01%";
    }
    return share < 1 && share > 0.999 ? ">99.9%" : format_share(share);
}

} // namespace laglab::sim
