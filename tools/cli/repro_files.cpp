#include "tools/cli/repro_files.hpp"

#include "sim/loading/sources/files.hpp"
#include "sim/report/search/exploration_text.hpp"
#include "tools/cli/output.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace laglab::cli {
namespace {

std::string text_if_any(const std::string& path) {
    return sim::is_file(path) ? sim::read_file(path) : "";
}

std::string path_from(const std::string& file, const std::string& to) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    return fs::absolute(to, ignored)
        .lexically_normal()
        .lexically_proximate(fs::absolute(file, ignored).lexically_normal().parent_path())
        .generic_string();
}

} // namespace

ReproFiles::ReproFiles(std::string first, const Options& options)
    : first_(std::move(first)), options_(options) {
    check(first_);
}

std::string ReproFiles::path_of(std::size_t index) const {
    std::filesystem::path path = first_;
    if (index > 0) {
        path.replace_filename(
            fmt::format("{}-{}{}", path.stem().string(), index + 1, path.extension().string()));
    }
    return path.string();
}

void ReproFiles::check(const std::string& path) const {
    if (const std::string text = text_if_any(path);
        !text.empty() && !text.starts_with(sim::repro_mark)) {
        refuse_to_overwrite(path);
    }
    check_output(path, options_.paths, true);
}

std::vector<std::string> ReproFiles::write(const sim::Repros& repros, const std::string& explored) {
    std::vector<std::string> paths;
    for (const sim::Repro& repro : repros.shrunk) {
        const std::string& path = paths.emplace_back(path_of(written_++));
        check(path);
        write_output(path, sim::repro_file_text(repro, path_from(path, explored)));
    }
    return paths;
}

void ReproFiles::tell_of_leftovers() const {
    for (std::size_t index = written_; text_if_any(path_of(index)).starts_with(sim::repro_mark);
         ++index) {
        print_error(path_of(index) + ": note: this is left from an earlier search");
    }
}

} // namespace laglab::cli
