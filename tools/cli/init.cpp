#include "embedded/starter.hpp"
#include "sim/base/text/words.hpp"
#include "sim/load/section_table.hpp"
#include "sim/script/api.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/output_files.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace laglab::cli {
namespace {

namespace starter = embedded::starter;

struct StarterFile {
    std::string_view path;
    std::string text;
    std::string_view purpose;
    // Set for a file that describes this version of laglab, so that an older copy is replaced.
    std::optional<FileKind> kind{};
};

// A copy without a checksum may have been edited, so it is kept beside the new one.
std::string set_aside(const std::string& path) {
    std::string copy = path + ".old";
    for (int number = 2; std::filesystem::exists(std::filesystem::symlink_status(copy)); ++number) {
        copy = fmt::format("{}.old{}", path, number);
    }
    std::filesystem::copy_file(path, copy);
    return copy;
}

// Returns why it kept what was there, if it did.
std::optional<std::string_view> write_starter(const std::string& path, const StarterFile& file) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::file_status found = fs::symlink_status(path, ignored);
    const bool is_free =
        !fs::exists(found) || (fs::is_regular_file(found) && fs::is_empty(path, ignored));
    // A link leads to a file that is somebody else's.
    if (!is_free && !(file.kind && fs::is_regular_file(found))) {
        return "it was there already";
    }
    require_writable(path);
    if (!file.kind) {
        write_output(path, file.text);
        return std::nullopt;
    }
    const FileState state = state_of_file(path, *file.kind);
    if (state == FileState::edited) {
        return "you have edited it; delete it to get this version's";
    }
    if (state == FileState::unchecked || state == FileState::other) {
        print_error(fmt::format("{}: note: the earlier one is now {}", path, set_aside(path)));
    }
    write_output(path, *file.kind, file.text);
    return std::nullopt;
}

} // namespace

ExitStatus init(const Options& options) {
    namespace fs = std::filesystem;
    const fs::path folder = options.paths.empty() ? "" : options.paths.front();
    std::error_code ignored;
    if (fs::exists(folder, ignored) && !fs::is_directory(folder, ignored)) {
        throw sim::InputError(folder.string() + ": this is a file; name a folder to start in");
    }
    const std::vector<StarterFile> files{
        {"scenarios/shot.yaml", std::string(starter::shot_yaml), "a scenario to start from"},
        {".github/workflows/laglab.yml", std::string(starter::workflow_yml),
         "for CI; it needs laglab's package in ci/"},
        {".laglab/scenario.schema.json", sim::scenario_schema(), "completion for scenarios",
         FileKind::schema},
        {".laglab/api.lua", sim::api_stubs(), "completion for Lua scripts", FileKind::stubs},
        {".luarc.json", std::string(starter::luarc_json), "points an editor to that file"},
    };
    for (const StarterFile& file : files) {
        const std::string path = (folder / file.path).string();
        const std::optional<std::string_view> why_kept = write_starter(path, file);
        print_line(fmt::format("{}  {:<{}}  {}", why_kept ? "kept " : "wrote", path,
                               path.size() - file.path.size() + 28,
                               why_kept.value_or(file.purpose)));
    }
    print("\n");
    print_line(fmt::format("Next: {} run {} --timeline", sim::shell_word(options.program),
                           sim::shell_word((folder / files.front().path).string())));
    return ExitStatus::passed;
}

} // namespace laglab::cli
