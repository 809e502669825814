#include "sim/base/files/checksum.hpp"

#include "sim/base/text/words.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace laglab::sim {

void Checksum::add(std::string_view lines) {
    for (const std::string_view line : split(lines, '\n')) {
        if (!line.empty()) {
            value_ = XXH3_64bits_withSeed(line.data(), line.size(), value_);
        }
    }
}

std::string Checksum::text() const {
    return fmt::format("{:016x}", value_);
}

Edits edits_in(std::istream& file, std::string_view marker) {
    Checksum checksum;
    Edits edits = Edits::unknown;
    for (std::string line; std::getline(file, line);) {
        if (const std::size_t at = line.find(marker); at != std::string::npos) {
            const bool is_same = line.substr(at + marker.size()).starts_with(checksum.text());
            edits = is_same ? Edits::none : Edits::some;
        } else if (edits == Edits::none && !trim(line).empty()) {
            edits = Edits::some;
        }
        checksum.add(line);
    }
    return edits;
}

} // namespace laglab::sim
