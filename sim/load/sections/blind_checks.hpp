// Refuses the expectations that could not fail, because they look where nothing can be seen.
#pragma once

#include "sim/base/yaml/node.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// `node` is where it is written. Each throws InputError.
void refuse_if_blind(Scenario& scenario, const Expectation& expected, const yaml::Node& node);
void refuse_if_blind(Scenario& scenario, const FindingExpectation& expected,
                     const yaml::Node& node);
void refuse_if_blind(Scenario& scenario, const FigureExpectation& expected, const yaml::Node& node);

} // namespace laglab::sim
