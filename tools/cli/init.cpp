#include "embedded/starter.hpp"
#include "sim/text/words.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"

#include <fmt/core.h>

#include <array>
#include <filesystem>

namespace laglab::cli {
namespace {

namespace starter = embedded::starter;

struct StarterFile {
    std::string_view path;
    std::string_view text;
    std::string_view purpose;
    bool is_ours = false; // It describes this version of laglab, so an older one is replaced.
};

constexpr auto starter_files = std::to_array<StarterFile>({
    {"scenarios/shot.yaml", starter::shot_yaml, "a scenario to start from"},
    {".github/workflows/laglab.yml", starter::workflow_yml,
     "for CI; it needs laglab's package in ci/"},
    {".laglab/scenario.schema.json", starter::scenario_schema_json, "completion for scenarios",
     true},
    {".laglab/api.lua", starter::api_lua, "completion for Lua scripts", true},
    {".luarc.json", starter::luarc_json, "tells an editor of that"},
});

} // namespace

ExitStatus start_project(const Options& options) {
    namespace fs = std::filesystem;
    const fs::path folder = options.paths.empty() ? "" : options.paths.front();
    std::error_code ignored;
    if (fs::exists(folder, ignored) && !fs::is_directory(folder, ignored)) {
        throw sim::InputError(folder.string() + ": this is a file; name a folder to start in");
    }
    for (const StarterFile& file : starter_files) {
        const std::string path = (folder / file.path).string();
        const fs::file_status found = fs::symlink_status(path, ignored);
        // A link leads to a file that is somebody else's.
        const bool is_kept = fs::exists(found) && !(file.is_ours && fs::is_regular_file(found));
        if (!is_kept) {
            check_output(path, {}, true);
            write_output(path, file.text);
        }
        print(sim::printable(fmt::format("{}  {:<{}}  {}", is_kept ? "kept " : "wrote", path,
                                         path.size() - file.path.size() + 28,
                                         is_kept ? "it was there already" : file.purpose)) +
              '\n');
    }
    const std::string scenario = (folder / starter_files.front().path).string();
    print("\nNext: " +
          sim::printable(fmt::format("{} run {} --timeline", sim::shell_word(options.program),
                                     sim::shell_word(scenario))) +
          '\n');
    return ExitStatus::passed;
}

} // namespace laglab::cli
