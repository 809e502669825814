// Each function throws InputError.
#pragma once

#include "sim/load/records/shape.hpp"
#include "sim/load/sections/loader.hpp"

namespace laglab::sim {

extern const Shape count_shape, finding_or_figure_shape;

MachineId read_view(const Scenario& scenario, const yaml::Node& node);
CountRange read_count(const yaml::Node& node);

// These are about a whole run, and follow no subject through it.
FindingKind read_finding_kind(const yaml::Node& node);
FindingExpectation read_finding_expectation(const Loader& loader, const yaml::Node& node);
FigureExpectation read_figure_expectation(const Loader& loader, const yaml::Node& node);

} // namespace laglab::sim
