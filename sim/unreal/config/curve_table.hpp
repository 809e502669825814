// Unreal's curve table: a curve in each row, and a level at the head of each column.
#pragma once

#include "sim/unreal/config/sheet.hpp"

#include <laglab/core/curve.hpp>

namespace laglab::sim {

struct CurveRow {
    Place place;
    CurveDefinition curve;
};

struct CurveTable {
    std::vector<CurveRow> rows;
};

// The row that holds the levels, if this is such a table. Those above it are a title.
std::optional<std::size_t> find_level_row(const std::vector<Row>& rows);

// Throws InputError.
CurveTable read_curve_table(const Sheet& sheet, ImportWarnings& warnings);

} // namespace laglab::sim
