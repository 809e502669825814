// The last line of a file that laglab writes has a checksum of the lines before it. It tells
// whether the user has edited the file since.
#pragma once

#include <cstdint>
#include <string>

namespace laglab::sim {

// Line ends do not count, since git and editors change them.
class Checksum {
public:
    // One or more whole lines.
    void add(std::string_view lines);
    [[nodiscard]] std::string text() const;

private:
    std::uint64_t value_ = 0;
};

} // namespace laglab::sim
