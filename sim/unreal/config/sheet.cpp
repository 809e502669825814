#include "sim/unreal/config/sheet.hpp"

#include "sim/base/yaml/read.hpp"
#include "sim/unreal/config/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace laglab::sim {

std::string heading_key(std::string_view heading) {
    std::string key = lower_case(heading);
    std::erase_if(key, [](char letter) { return letter == ' ' || letter == '_'; });
    return key;
}

bool is_name_heading(std::string_view heading) {
    const std::string key = heading_key(heading);
    return key == "---" || key == "name" || key == "rowname";
}

std::optional<std::size_t> Sheet::column(std::string_view key) const {
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < header.size(); ++index) {
        if (heading_key(header[index].text) != key) {
            continue;
        }
        if (found) {
            header[index].fail(fmt::format("there are two columns called {}; keep one of the two",
                                           quote(header[index].text)));
        }
        found = index;
    }
    return found;
}

std::size_t Sheet::name_column() const {
    const auto named = std::ranges::find_if(header, is_name_heading, &Cell::text);
    if (named != header.end()) {
        return static_cast<std::size_t>(named - header.begin());
    }
    // Columns may have been moved, or an empty one put in front.
    for (const bool needs_dot : {true, false}) {
        for (std::size_t index = 0; index < header.size() && !rows.empty(); ++index) {
            const std::string& text = rows.front()[index].text;
            if (!text.empty() && !looks_numeric(text) && (!needs_dot || has_part(text, "."))) {
                return index;
            }
        }
    }
    return 0;
}

void check_sheet_size(std::size_t cells, const Place& place) {
    constexpr std::size_t cells_max = 500'000;
    if (cells > cells_max) {
        throw InputError(place,
                         fmt::format("a table may have at most {} cells", with_commas(cells_max)));
    }
}

Sheet make_sheet(Row header, std::vector<Row> rows, std::optional<char> separator) {
    check_sheet_size(header.size() * rows.size(), header.front().place);
    for (Row& row : rows) {
        if (row.size() > header.size()) {
            row[header.size()].fail(fmt::format(
                "this row has {}, and the header on line {} has {}{}", counted(row.size(), "cell"),
                header.front().place.line, header.size(),
                separator == ',' ? "; put quotes around a cell that holds a comma" : ""));
        }
        const Cell empty{"", row.front().place};
        row.resize(header.size(), empty);
    }
    return {std::move(header), std::move(rows), separator};
}

// JSON is YAML too, and that reader knows where each value stands.
Sheet read_json_sheet(const Source& source, std::string_view text) {
    const yaml::Node array = yaml::parse(source, text);
    Row header;
    std::vector<Row> rows;
    std::map<std::string, std::size_t> columns;
    for (const yaml::Node& object : array.items) {
        if (object.entries.empty()) {
            yaml::fail_expecting(object, R"(a row such as {"Name": "Vitals.Health", ...})");
        }
        Row& row = rows.emplace_back();
        for (const auto& [key, value] : object.entries) {
            const auto [column, is_new] = columns.emplace(heading_key(key.text), header.size());
            if (is_new) {
                header.push_back({std::string(trim(key.text)), key.place});
            }
            check_sheet_size(header.size() * rows.size(), key.place);
            row.resize(header.size(), {"", object.place});
            const bool is_nested =
                value.is(yaml::Node::Kind::list) || value.is(yaml::Node::Kind::map);
            row[column->second] = {is_nested ? "..." : std::string(trim(value.text)), value.place};
        }
    }
    if (rows.empty()) {
        array.fail("this table has no rows");
    }
    return make_sheet(std::move(header), std::move(rows), std::nullopt);
}

} // namespace laglab::sim
