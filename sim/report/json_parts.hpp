// What the writers of JSON share.
#pragma once

#include "sim/checks/outcome.hpp"

#include <nlohmann/json.hpp>

#include <functional>
#include <optional>

namespace laglab::sim {

using Json = nlohmann::ordered_json;

inline void to_json(Json& json, const Gap& gap) {
    json = {{"place", gap.place}, {"missing", gap.missing}, {"remedy", gap.remedy}};
}

template <class Items, class Convert>
Json json_list(const Items& items, const Convert& convert) {
    Json list = Json::array();
    for (const auto& item : items) {
        list.push_back(std::invoke(convert, item));
    }
    return list;
}

template <class Value, class Convert = std::identity>
Json or_null(const std::optional<Value>& value, const Convert& convert = {}) {
    return value ? Json(std::invoke(convert, *value)) : Json();
}

// On one line by default. Bytes that are not UTF-8, as in a file's name, are replaced.
inline std::string json_text(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace laglab::sim
