#pragma once

#include "sim/base/text/decoding.hpp"
#include "sim/load/sources/data_file.hpp"

namespace laglab::test {

inline sim::DataFile read_bytes(std::string_view bytes) {
    static const sim::Source source{"f"};
    std::optional<sim::DataFile> file =
        sim::read_data_file(source, sim::decode(source, bytes).text);
    if (!file) {
        throw sim::InputError("it is YAML");
    }
    return *file;
}

template <class Contents>
Contents read_as(std::string_view bytes) {
    return std::get<Contents>(read_bytes(bytes).contents);
}

// The error, or else the warnings, each with its place.
inline std::string complaints_about(std::string_view bytes) {
    try {
        std::string text;
        for (const sim::ImportWarning& warning : read_bytes(bytes).warnings) {
            text += "warning " + warning.place.text() + ": " + warning.message + "\n";
        }
        return text;
    } catch (const sim::InputError& error) {
        return error.what();
    }
}

inline std::string as_utf16(std::u16string_view text, bool is_big_endian = false) {
    std::string bytes;
    for (const char16_t unit : text) {
        const char low = static_cast<char>(unit & 0xffU);
        const char high = static_cast<char>(unit >> 8U);
        bytes += {is_big_endian ? high : low, is_big_endian ? low : high};
    }
    return bytes;
}

} // namespace laglab::test
