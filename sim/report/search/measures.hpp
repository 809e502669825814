// The numbers that a tally is shown by.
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

// Each takes the sum of the tallies that are going to be shown, and gives what occurs in any.

// The share of runs that passed, and then of those with each failure and each finding.
std::vector<Measure> outcome_measures(const Tally& total);
// The mean of each figure over all players, who are taken as a whole if `ability` is empty.
std::vector<Measure> figure_measures(const Tally& total, const std::string& ability = "");
// Those of every ability, under names such as "Fire: feedback".
std::vector<Measure> ability_measures(const Tally& total);

// It never rounds to 0% or to 100%.
std::string format_rate(double share);

} // namespace laglab::sim
