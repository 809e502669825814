#include "tools/cli/output.hpp"

#include "sim/loading/sources/files.hpp"
#include "sim/posix/terminal.hpp"
#include "sim/report/text.hpp"
#include "sim/text/words.hpp"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <set>

namespace laglab::cli {
namespace {

// A failure stays in the stream's error flag.
void write(std::FILE* stream, std::string_view text) {
    std::ignore = std::fwrite(text.data(), 1, text.size(), stream);
    std::ignore = std::fflush(stream);
}

[[noreturn]] void fail_to_write(const std::string& path) {
    throw sim::InputError(path + ": cannot be written: " + std::generic_category().message(errno));
}

} // namespace

void print(std::string_view text) {
    write(stdout, text);
}

bool output_is_intact() {
    return std::ferror(stdout) == 0;
}

bool output_has_colour() {
    const char* refusal = std::getenv("NO_COLOR");
    return sim::posix::is_terminal(stdout) && (refusal == nullptr || *refusal == '\0');
}

void refuse_to_overwrite(const std::string& path) {
    throw sim::InputError(path + ": this looks like an input, and would be overwritten; name "
                                 "another file for the result");
}

void check_output(const std::string& path, std::span<const std::string> inputs,
                  bool may_be_scenario) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const bool exists = fs::exists(fs::symlink_status(path, ignored));
    // `--report a.yaml b.yaml` is a forgotten name, and must not cost a scenario.
    const std::string kind = sim::lower_case(fs::path(path).extension().string());
    const bool is_input = std::ranges::any_of(
        inputs, [&](const std::string& input) { return fs::equivalent(path, input, ignored); });
    if (is_input ||
        ((kind == ".yaml" || kind == ".yml" || kind == ".lua") && exists && !may_be_scenario)) {
        refuse_to_overwrite(path);
    }
    fs::create_directories(fs::path(path).parent_path(), ignored);
    // Opening a pipe and closing it again would end its reader.
    if (!fs::is_fifo(path, ignored) && !std::ofstream(path, std::ios::app)) {
        fail_to_write(path);
    }
    if (!exists) {
        fs::remove(path, ignored);
    }
}

void check_outputs(Outputs outputs, std::span<const std::string> inputs) {
    require_distinct(outputs);
    for (const std::optional<std::string>& path : outputs) {
        if (path) {
            check_output(*path, inputs);
        }
    }
}

void require_unread(Outputs outputs, const sim::Shelf& read) {
    for (const std::optional<std::string>& path : outputs) {
        const std::string output = path.value_or("");
        for (const auto& [input, text] : read.texts) {
            std::error_code ignored;
            if (std::filesystem::equivalent(output, input, ignored)) {
                refuse_to_overwrite(output);
            }
        }
    }
}

void require_distinct(Outputs outputs) {
    std::set<std::string> seen;
    for (const std::optional<std::string>& path : outputs) {
        if (path && !seen.insert(sim::identity_of(*path)).second) {
            throw sim::InputError(*path + " is named for two results; give each its own file");
        }
    }
}

void write_output(const std::string& path, std::string_view text) {
    std::ofstream file = open_output(path);
    file << text;
    close_output(file, path);
}

std::ofstream open_output(const std::string& path) {
    std::ofstream file(path, std::ios::binary);
    if (!file) {
        fail_to_write(path);
    }
    return file;
}

void close_output(std::ofstream& file, const std::string& path) {
    file.close();
    if (!file) {
        fail_to_write(path);
    }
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
