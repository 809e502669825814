#pragma once

#include "sim/checks/outcome.hpp"

#include <nlohmann/json.hpp>

#include <span>

namespace laglab::sim {

inline nlohmann::ordered_json gaps_json(std::span<const Gap> gaps) {
    nlohmann::ordered_json list = nlohmann::ordered_json::array();
    for (const Gap& gap : gaps) {
        list.push_back({{"place", gap.place}, {"missing", gap.missing}, {"remedy", gap.remedy}});
    }
    return list;
}

} // namespace laglab::sim
