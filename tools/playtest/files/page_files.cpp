#include "tools/playtest/files/page_files.hpp"

#include "embedded/page.hpp"

#include <algorithm>

namespace laglab::playtest {

std::optional<std::string_view> page_file(std::string_view path) {
    using embedded::page::files;
    const auto* const file = std::ranges::find(files, path, &embedded::page::File::path);
    return file == files.end() ? std::nullopt : std::optional(file->text);
}

} // namespace laglab::playtest
