// The columns of a search's table: numbers that are computed from a tally.
#pragma once

#include "sim/search/tally.hpp"

#include <functional>

namespace laglab::sim {

struct Measure {
    std::string name;
    FigureUnit unit{};
    std::function<std::optional<double>(const Tally&)> of{}; // Nothing if it has no sample.

    [[nodiscard]] std::string format(std::optional<double> value) const;
};

// Each takes the sum of all tallies in the table, and returns the measures that any of them has.

// The share of runs that passed, and then of those with each failure and each finding.
std::vector<Measure> outcome_measures(const Tally& total);
// The mean of each figure over all players, for one ability or, if it is empty, for all.
std::vector<Measure> figure_measures(const Tally& total, const std::string& ability = "");
// Both of those.
std::vector<Measure> headline_measures(const Tally& total);
// Those, and then each ability's figures, under names such as "Fire: feedback".
std::vector<Measure> all_measures(const Tally& total);

// It never rounds to 0% or to 100%.
std::string format_rate(double share);

} // namespace laglab::sim
