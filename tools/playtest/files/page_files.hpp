#pragma once

#include <optional>
#include <string_view>

namespace laglab::playtest {

// One of the page's files, which are built into the program, by its path from the project's root.
std::optional<std::string_view> page_file(std::string_view path);

} // namespace laglab::playtest
