#include "tools/cli/repro_files.hpp"

#include "sim/report/search/reports.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/output_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace laglab::cli {
namespace {

std::string path_from(const std::string& file, const std::string& to) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    return fs::absolute(to, ignored)
        .lexically_normal()
        .lexically_proximate(fs::absolute(file, ignored).lexically_normal().parent_path())
        .generic_string();
}

} // namespace

ReproFiles::ReproFiles(const std::optional<std::string>& first,
                       std::span<const sim::TestCase> inputs)
    : first_(first), inputs_(sim::mapped(inputs, &sim::TestCase::file)) {
    check_output(first, FileKind::repro);
}

std::string ReproFiles::path_of(std::size_t index) const {
    std::filesystem::path path = first_.value_or("");
    if (index > 0) {
        path.replace_filename(
            fmt::format("{}-{}{}", path.stem().string(), index + 1, path.extension().string()));
    }
    return path.string();
}

std::string ReproFiles::take_free_path() {
    for (;;) {
        std::string path = path_of(next_++);
        const FileState state = state_of_file(path, FileKind::repro);
        std::error_code ignored;
        if (std::ranges::any_of(inputs_, [&](const std::string& input) {
                return std::filesystem::equivalent(path, input, ignored);
            })) {
            print_error(path + ": note: this is an input, so it is kept");
        } else if (state == FileState::none || state == FileState::unedited) {
            return path;
        } else {
            print_error(path + ": note: this may contain your own work, so it is kept");
        }
    }
}

std::vector<std::string> ReproFiles::write(const sim::Repros& repros,
                                           const sim::Scenario& explored) {
    if (!first_) {
        return {};
    }
    for (const auto& [path, text] : explored.file_cache.texts) {
        inputs_.push_back(path);
    }
    std::vector<std::string> paths;
    for (const sim::Repro& repro : repros.shrunk) {
        const std::string& path = paths.emplace_back(take_free_path());
        write_output(path, FileKind::repro,
                     sim::repro_file_text(repro, path_from(path, explored.file())));
    }
    return paths;
}

void ReproFiles::warn_of_leftovers() const {
    for (std::size_t index = next_; first_; ++index) {
        const FileState state = state_of_file(path_of(index), FileKind::repro);
        if (state == FileState::none || state == FileState::other) {
            return;
        }
        print_error(path_of(index) + ": note: this is left from an earlier search");
    }
}

} // namespace laglab::cli
