// The commands and their options, by family.
#pragma once

#include "tools/cli/syntax/parser.hpp"

namespace laglab::cli {

void add_scenario_commands(Parser& parser);
void add_search_commands(Parser& parser);
void add_network_commands(Parser& parser);

} // namespace laglab::cli
