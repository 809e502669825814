#pragma once

#include <laglab/core/types.hpp>

#include <stdexcept>
#include <string>

namespace laglab::sim {

// A file that a scenario was read from, or a command-line option that stands in for one.
struct Source {
    std::string name;
    std::uint16_t number = 0; // As in SourceLine::file.
    bool is_file = true;
};

struct Place {
    const Source* source = nullptr;
    std::uint32_t line = 0; // Both from 1.
    std::uint32_t column = 0;

    [[nodiscard]] SourceLine source_line() const { return {line, source->number}; }
    // "file:line:column", or the option.
    [[nodiscard]] std::string text() const {
        return source->is_file
                   ? source->name + ":" + std::to_string(line) + ":" + std::to_string(column)
                   : source->name;
    }

    friend bool operator==(const Place&, const Place&) = default;
};

// Something that the user wrote is wrong. The message starts with where.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    InputError(const Place& place, const std::string& message)
        : std::runtime_error(place.text() + ": " + message) {}
};

} // namespace laglab::sim
