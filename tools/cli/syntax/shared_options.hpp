// The options that several commands take.
#pragma once

#include "tools/cli/syntax/parser.hpp"

namespace laglab::cli {

// --seed, --net, --set and --fixes.
void add_overrides(const Syntax& command);
void add_encoding(const Syntax& command);
void add_logging(const Syntax& command);
void add_transport(const Syntax& command, const sim::Words& words, const std::string& help);
void add_state_dir(const Syntax& command);
void add_json(const Syntax& command);
void add_jobs(const Syntax& command, const std::string& help);

} // namespace laglab::cli
