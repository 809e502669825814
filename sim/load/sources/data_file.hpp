// The files that a studio already has, told apart by what is in them.
#pragma once

#include "sim/load/recorded/delivery_trace.hpp"
#include "sim/load/recorded/ping_log.hpp"
#include "sim/unreal/config/attribute_table.hpp"
#include "sim/unreal/config/curve_table.hpp"
#include "sim/unreal/config/engine_settings.hpp"
#include "sim/unreal/config/tag_list.hpp"

#include <variant>

namespace laglab::sim {

struct DataFile {
    std::variant<AttributeTable, CurveTable, TagList, EngineSettings, PingLog, DeliveryTrace>
        contents{};
    std::string syntax = "text"; // Or the like of "CSV with ';'".
    ImportWarnings warnings{};

    // "an attribute table".
    [[nodiscard]] std::string_view kind() const;
};

// Nothing for laglab's own YAML. `text` has been decoded. Throws InputError.
std::optional<DataFile> read_data_file(const Source& source, std::string_view text);

// A file of the same kind, which reads as the same values. It has none of the original's comments,
// other columns, other settings or addresses, where a project may keep its secrets.
std::string extract_of(const DataFile& file);

} // namespace laglab::sim
