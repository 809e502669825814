// Each function throws InputError.
#pragma once

#include "sim/load/records/shape.hpp"
#include "sim/load/sections/loader.hpp"

namespace laglab::sim {

extern const Shape count_shape, finding_or_figure_shape;

MachineId read_view(const Scenario& scenario, const yaml::Node& node);
CountRange read_count(const yaml::Node& node);

// These are about a whole run, and follow no subject through it.

FindingExpectation read_finding_expectation(const Loader& loader, const yaml::Node& node);
FigureExpectation read_figure_expectation(const Loader& loader, const yaml::Node& node);

// These refuse an expectation that could not fail. `node` is where it is written.
void refuse_if_useless(Scenario& scenario, const Expectation& expected, const yaml::Node& node);
void refuse_if_useless(Scenario& scenario, const FindingExpectation& expected,
                       const yaml::Node& node);
void refuse_if_useless(Scenario& scenario, const FigureExpectation& expected,
                       const yaml::Node& node);

} // namespace laglab::sim
