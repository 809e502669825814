#pragma once

#include "sim/unreal/config/sheet.hpp"

namespace laglab::sim {

// With quotes as in RFC 4180. No row is blank, or ends in an empty cell. Throws InputError.
std::vector<Row> parse_csv(const Source& source, std::string_view text, char separator);

} // namespace laglab::sim
