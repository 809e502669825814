#include "tools/cli/scenario_files.hpp"

#include "sim/loading/sources/files.hpp"

namespace laglab::cli {
namespace {

// A file that cannot be read is kept, so that its error is reported in its turn.
bool may_be_scenario(const std::string& file) {
    try {
        return sim::has_players(file);
    } catch (const sim::InputError&) {
        return true;
    }
}

} // namespace

std::vector<sim::FileOutcome> list_files(const Options& options) {
    std::vector<sim::FileOutcome> outcomes;
    for (const std::string& path : options.paths) {
        std::optional<std::vector<std::string>> files = sim::yaml_files_under(path);
        if (files && options.command != Command::check) {
            std::erase_if(*files, [](const std::string& file) { return !may_be_scenario(file); });
        }
        if (files && files->empty()) {
            outcomes.push_back({.file = path,
                                .error = path + ": this folder has no scenario; a scenario is a "
                                                ".yaml or .yml file with 'players'"});
        }
        for (const std::string& file : files.value_or(std::vector{path})) {
            outcomes.push_back({file});
        }
    }
    return outcomes;
}

} // namespace laglab::cli
