#pragma once

#include <string>

namespace laglab::sim::posix {

// After a crash at any moment, the file is either wholly the old one or wholly the new.
// Throws std::system_error.
void replace_file(const std::string& path, std::string_view contents);

} // namespace laglab::sim::posix
