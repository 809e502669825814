#include "sim/base/files/files.hpp"
#include "tools/cli/commands.hpp"

#include <set>

namespace laglab::cli {
namespace {

struct Listed {
    sim::FileOutcome outcome;
    // Nothing if it cannot be read, so that its error is reported in order.
    std::optional<sim::Survey> survey{};
};

std::optional<sim::Survey> try_survey(const std::string& file, const Options& options) {
    try {
        // A pipe can be read only once.
        return sim::is_file(file) ? std::optional(sim::survey(file, options.overrides.encoding))
                                  : std::nullopt;
    } catch (const sim::InputError&) {
        return std::nullopt;
    }
}

std::vector<Listed> list_path(const std::string& path, const Options& options) {
    const bool takes_kits = options.command == "check";
    const std::optional<std::vector<std::string>> files = sim::yaml_files_under(path);
    std::vector<Listed> listed;
    for (const std::string& file : files.value_or(std::vector{path})) {
        listed.push_back({{file}, files || takes_kits ? try_survey(file, options) : std::nullopt});
    }
    if (!takes_kits) {
        std::erase_if(listed, [](const Listed& file) {
            return file.survey && !file.survey->has_players && !file.survey->has_match;
        });
    }
    if (listed.empty()) {
        listed.push_back({{.file = path,
                           .error = path + ": this folder has no scenario; a scenario is a .yaml "
                                           "or .yml file with 'players'"}});
    }
    return listed;
}

} // namespace

std::vector<sim::FileOutcome> list_files(const Options& options) {
    std::vector<Listed> listed;
    for (const std::string& path : options.paths) {
        std::ranges::move(list_path(path, options), std::back_inserter(listed));
    }
    std::set<std::string> included;
    for (const Listed& file : listed) {
        if (file.survey && file.survey->has_players) {
            std::ranges::transform(file.survey->includes, std::inserter(included, included.end()),
                                   [](const std::string& path) { return sim::identity_of(path); });
        }
    }
    std::vector<sim::FileOutcome> outcomes;
    for (auto& [outcome, survey] : listed) {
        if (survey && survey->has_match && !survey->has_players) {
            if (included.contains(sim::identity_of(outcome.file))) {
                continue;
            }
            outcome.error = outcome.file + ": it has 'script' or 'expect', but no 'players', and "
                                           "no scenario here includes it, so it would never run; "
                                           "add a player, such as 'players: {p1: {}}'";
        }
        outcomes.push_back(std::move(outcome));
    }
    return outcomes;
}

} // namespace laglab::cli
