#pragma once

#include "sim/base/text/input_error.hpp"

#include <nlohmann/json.hpp>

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

} // namespace laglab::sim
