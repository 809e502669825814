// JSON to and from text.
#pragma once

#include "sim/base/text/input_error.hpp"
#include "sim/base/text/markup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace laglab::sim {

// Throws nlohmann::json::exception, or InputError for nesting that no file of ours has.
inline nlohmann::json parse_json(std::string_view text) {
    return nlohmann::json::parse(text, [](int depth, auto /*event*/, const auto& /*value*/) {
        constexpr int depth_max = 16;
        if (depth > depth_max) {
            throw InputError("it is nested too deeply");
        }
        return true;
    });
}

// Without the library's own code for it.
inline std::string complaint_of(const std::exception& error) {
    const std::string_view text = error.what();
    return std::string(text.starts_with("[json") ? text.substr(text.find("] ") + 2) : text);
}

// On one line by default. Bytes that are not UTF-8, as in a file's name, are replaced.
template <class Json = nlohmann::ordered_json>
std::string json_text(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

// JSON holds only UTF-8, and a file or its name may be in anything. So bytes are a string if they
// can be, and else {"hex": "..."}.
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
