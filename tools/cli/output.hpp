// Results go to standard output. Errors and the log go to standard error.
#pragma once

#include "sim/model/scenario.hpp"
#include "sim/script/vm.hpp"
#include "tools/cli/options.hpp"

namespace laglab::cli {

void print(std::string_view text);
// One line, made safe for a terminal.
void print_line(std::string_view line);
// False if anything that was printed could not be written.
bool output_is_intact();

// On a terminal, unless NO_COLOR is set.
bool output_has_colour();

// One line, made safe for a terminal.
void print_error(std::string_view line);
void print_error_lines(std::string_view text);

// Shows what scripts print, on standard error. Keeps the scenario.
sim::ScriptPrinter script_printer(const sim::Scenario& scenario);

// Points spdlog at standard error and, if asked, at this process's file in the log folder.
// Throws InputError if that file cannot be opened.
void start_logging(const Options& options);
// Prints an error that ends a run or the process, and puts it in the log file if there is one.
void report_error(const std::string& message);

} // namespace laglab::cli
