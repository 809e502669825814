#pragma once

#include "sim/base/yaml/node.hpp"

namespace laglab::sim::yaml {

// As a person would write it: what fits on a line is on one. `parse` gives the same tree back.
std::string write(const Node& root);
std::string write_on_one_line(const Node& node);

} // namespace laglab::sim::yaml
