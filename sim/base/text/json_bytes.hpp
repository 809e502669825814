// JSON holds only UTF-8, and a file or its name may be in anything. So bytes are a string if they
// can be, and else {"hex": "..."}.
#pragma once

#include "sim/base/text/input_error.hpp"
#include "sim/base/text/markup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace laglab::sim {

template <class Json>
Json bytes_to_json(const std::string& bytes) {
    if (valid_utf8(bytes) == bytes) {
        return bytes;
    }
    return {{"hex",
             fmt::format("{:02x}",
                         fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), ""))}};
}

// Throws nlohmann::json::exception or InputError.
inline std::string bytes_from_json(const nlohmann::json& value) {
    if (value.is_string()) {
        return value.get<std::string>();
    }
    const auto hex = value.at("hex").get<std::string>();
    std::string bytes;
    for (std::size_t at = 0; at < hex.size(); at += 2) {
        unsigned char byte = 0;
        if (at + 1 == hex.size() ||
            std::from_chars(&hex[at], &hex[at + 2], byte, 16).ptr != &hex[at + 2]) {
            throw InputError("'hex' must be pairs of hexadecimal digits");
        }
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

} // namespace laglab::sim
