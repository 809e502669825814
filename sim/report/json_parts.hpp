// What the writers of JSON share.
#pragma once

#include "sim/base/text/json.hpp"
#include "sim/checks/outcome.hpp"

#include <functional>
#include <optional>

namespace laglab::sim {

using Json = nlohmann::ordered_json;

inline constexpr int json_report_version = 1;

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

} // namespace laglab::sim
