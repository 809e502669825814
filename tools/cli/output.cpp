#include "tools/cli/output.hpp"

#include "sim/base/os/terminal.hpp"
#include "sim/base/text/words.hpp"
#include "sim/report/text.hpp"

#include <cstdio>
#include <cstdlib>

namespace laglab::cli {
namespace {

// A failure stays in the stream's error flag.
void write(std::FILE* stream, std::string_view text) {
    std::ignore = std::fwrite(text.data(), 1, text.size(), stream);
    std::ignore = std::fflush(stream);
}

} // namespace

void print(std::string_view text) {
    write(stdout, text);
}

void print_line(std::string_view line) {
    print(sim::printable(line) + '\n');
}

bool output_is_intact() {
    return std::ferror(stdout) == 0;
}

bool output_has_colour() {
    const char* refusal = std::getenv("NO_COLOR");
    return sim::os::is_terminal(stdout) && (refusal == nullptr || *refusal == '\0');
}

void print_error(std::string_view line) {
    write(stderr, sim::printable(line) + '\n');
}

void print_error_lines(std::string_view text) {
    write(stderr, text);
}

sim::ScriptPrinter script_printer(const sim::Scenario& scenario) {
    return [&scenario](MachineId machine, Time time, const std::string& text) {
        print_error(sim::printed_line(scenario, machine, time, text));
    };
}

} // namespace laglab::cli
