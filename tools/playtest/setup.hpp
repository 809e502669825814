#pragma once

#include "sim/model/scenario.hpp"

#include <nlohmann/json.hpp>

namespace laglab::playtest {

using Json = nlohmann::ordered_json;

// What the page must know of a scenario to draw its events. `page/types.js` describes the shape.
Json setup_of(const sim::Scenario& scenario);

// With text that is not UTF-8 made so.
inline std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace laglab::playtest
