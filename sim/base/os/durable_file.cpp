#include "sim/base/os/durable_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <tuple>

namespace laglab::sim::os {

void replace_file(const std::string& path, std::string_view contents) {
    const std::string target = final_path_of(path);
    const std::string temporary = target + "." + std::to_string(getpid()) + ".new";
    std::FILE* file = std::fopen(temporary.c_str(), "wbe");
    std::error_code ignored;
    if (const auto old = std::filesystem::status(target, ignored);
        file != nullptr && std::filesystem::exists(old)) {
        std::filesystem::permissions(temporary, old.permissions(), ignored);
    }
    const bool is_written =
        file != nullptr &&
        std::fwrite(contents.data(), 1, contents.size(), file) == contents.size() &&
        std::fflush(file) == 0 && fsync(fileno(file)) == 0;
    const bool is_closed = file != nullptr && std::fclose(file) == 0;
    if (!is_written || !is_closed || std::rename(temporary.c_str(), target.c_str()) != 0) {
        const int error = errno;
        std::ignore = std::remove(temporary.c_str());
        throw std::system_error(error, std::generic_category(), "cannot write " + path);
    }
}

std::string final_path_of(const std::string& path) {
    namespace fs = std::filesystem;
    constexpr int links_max = 40;
    // By hand, because `canonical` gives up on a link to a file that is yet to be made.
    fs::path target = fs::absolute(path);
    std::error_code ignored;
    for (int links = 0; links < links_max && fs::is_symlink(target, ignored); ++links) {
        target = target.parent_path() / fs::read_symlink(target);
    }
    return target.string();
}

bool is_stream(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored) || path.starts_with("/dev/std") ||
           path.starts_with("/dev/fd/") || path.starts_with("/proc/");
}

} // namespace laglab::sim::os
