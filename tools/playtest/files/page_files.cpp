#include "tools/playtest/files/page_files.hpp"

#include "playtest_files.hpp"

#include <algorithm>

namespace laglab::playtest {

std::optional<std::string_view> page_file(std::string_view path) {
    const auto* const file = std::ranges::find(page_files, path, &PageFile::path);
    return file == page_files.end() ? std::nullopt : std::optional(file->text);
}

} // namespace laglab::playtest
