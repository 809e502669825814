// Results go to standard output. Errors and the log go to standard error.
#pragma once

#include "sim/lua/printer.hpp"
#include "sim/scenario/scenario.hpp"

#include <fstream>

namespace laglab::cli {

void print(std::string_view text);
// False if anything that was printed could not be written.
bool output_is_intact();

// On a terminal, unless NO_COLOR is set.
bool output_has_colour();

// Files that results go to. Each of these throws InputError.

[[noreturn]] void refuse_to_overwrite(const std::string& path);
// Refuses a path that cannot be written, is among the inputs, or is a scenario. It changes no file.
void check_output(const std::string& path, std::span<const std::string> inputs,
                  bool may_be_scenario = false);
using Outputs = std::initializer_list<std::optional<std::string>>;
// Checks each that is given, before any work is done. No two may be one file.
void check_outputs(Outputs outputs, std::span<const std::string> inputs);
void require_distinct(Outputs outputs);
// Refuses one that a scenario has read, such as a table that it includes.
void require_unread(Outputs outputs, const sim::Shelf& read);

// These are for a path that has been checked.
void write_output(const std::string& path, std::string_view text);
std::ofstream open_output(const std::string& path);
void close_output(std::ofstream& file, const std::string& path);

// One line, made safe for a terminal.
void print_error(std::string_view line);
void print_error_lines(std::string_view text);

// Shows what scripts print, on standard error. Keeps the scenario.
sim::ScriptPrinter script_printer(const sim::Scenario& scenario);

} // namespace laglab::cli
