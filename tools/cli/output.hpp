// Results go to standard output. Errors and the log go to standard error.
#pragma once

#include "sim/model/scenario.hpp"
#include "sim/script/printer.hpp"

namespace laglab::cli {

void print(std::string_view text);
// False if anything that was printed could not be written.
bool output_is_intact();

// On a terminal, unless NO_COLOR is set.
bool output_has_colour();

// One line, made safe for a terminal.
void print_error(std::string_view line);
void print_error_lines(std::string_view text);

// Shows what scripts print, on standard error. Keeps the scenario.
sim::ScriptPrinter script_printer(const sim::Scenario& scenario);

} // namespace laglab::cli
