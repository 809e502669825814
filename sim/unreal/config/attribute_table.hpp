// A data table whose rows are Unreal's AttributeMetaData.
#pragma once

#include "sim/unreal/config/sheet.hpp"

namespace laglab::sim {

struct AttributeRow {
    Place place{};
    std::string set{};
    std::string attribute{};
    float base = 0;
    std::optional<float> min{};
    std::optional<float> max{};
};

struct AttributeTable {
    std::vector<AttributeRow> rows;
};

bool is_attribute_heading(std::string_view heading);

// Throws InputError.
AttributeTable read_attribute_table(const Sheet& sheet, ImportWarnings& warnings);

} // namespace laglab::sim
