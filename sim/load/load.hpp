#pragma once

#include "sim/base/yaml/node.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// What the command line changes of a scenario, as the user typed it.
struct Overrides {
    std::optional<std::string> seed{};
    std::optional<std::string> net{};
    std::optional<std::string> fixes{};
    std::vector<std::string> settings{};   // Each is "path.to.key=value".
    std::optional<std::string> encoding{}; // Of the files that are not UTF-8, and name none.
    // The files come from a trace with no 'duration' in its first record. Its run was made before
    // checks that cannot fail were refused, the default duration followed the expectations, and
    // seeds chose where a recording starts. The scenario is read as it was then.
    bool is_from_early_trace = false;
};

// The options that change a scenario, but for the seed, each as a name and a value.
std::vector<std::pair<std::string, std::string>> changes_of(const Overrides& overrides);

// Adds the setting that asks for free clocks, so that a repeat command or a trace has it too.
void set_free_clocks(Overrides& overrides);

// Edits the tree before it is read, so that an option is checked just as a file is.
// A mistake in one is reported under the option's own text. Throws InputError.
void apply_overrides(Scenario& scenario, yaml::Node& root, const Overrides& overrides);

// Whether to run the lints that only warn. A search shows the warnings of its first load alone.
enum class Advice : std::uint8_t { wanted, unwanted };

// With this cache and its copies, each file is parsed, imported and merged only once.
FileCache parsing_once(FileCache file_cache);

// Reads a scenario or a kit, with its includes and scripts. Throws InputError.
Scenario load_scenario(const std::string& path, const Overrides& overrides = {},
                       FileCache file_cache = {}, Advice advice = Advice::wanted);

// The two halves of that. The scenario keeps the tree's sources.
yaml::Node read_whole_document(Scenario& scenario, const std::string& path,
                               const Overrides& overrides);
void fill_scenario(Scenario& scenario, const yaml::Node& root, Advice advice = Advice::wanted);

// What can be told of a file without loading it. Each part may be its own, or included.
struct Survey {
    bool has_players = false;
    bool has_match = false;              // A `script` or an `expect`, which only a run can use.
    std::vector<std::string> includes{}; // Every other file that was read.
};

// Throws InputError if that cannot be told.
Survey survey(const std::string& path, const std::optional<std::string>& encoding = {});

} // namespace laglab::sim
