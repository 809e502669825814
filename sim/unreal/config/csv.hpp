#pragma once

#include "sim/unreal/config/sheet.hpp"

namespace laglab::sim {

struct Csv {
    char separator = ',';
    std::vector<Row> rows{}; // None is blank, or ends in an empty cell.
};

// With commas, semicolons or tabs, and quotes as in RFC 4180. Throws InputError.
Csv parse_csv(const Source& source, std::string_view text);

} // namespace laglab::sim
