// A table of text, from CSV or from JSON. Each function throws InputError.
#pragma once

#include "sim/base/text/lines.hpp"

#include <map>
#include <set>

namespace laglab::sim {

struct Cell {
    std::string text; // Without the spaces around it.
    Place place;

    [[noreturn]] void fail(const std::string& message) const { throw InputError(place, message); }
};
using Row = std::vector<Cell>;

struct Sheet {
    Row header{};
    std::vector<Row> rows{};         // Each is as long as the header, and none is blank.
    std::optional<char> separator{}; // Of CSV.
    std::set<char> decimal_marks{};  // "1,234" alone is ambiguous, so the other numbers decide.

    // The column with that heading, in whatever case and spacing. `key` is like "basevalue".
    [[nodiscard]] std::optional<std::size_t> column(std::string_view key) const;
    // The column that names the rows. In Unreal it is the first, whatever its heading.
    [[nodiscard]] std::size_t name_column() const;
    // `what` is like "the BaseValue of 'Vitals.Health'".
    [[nodiscard]] float number(const Cell& cell, std::string_view what) const;
    void learn_decimal_marks(const Row& row);
};

// No two rows may have one name. As in Unreal, case makes no difference.
class RowNames {
public:
    void add(const Cell& name);

private:
    std::map<std::string, std::uint32_t> lines_;
};

bool looks_numeric(std::string_view text);
// "Base Value" gives "basevalue".
std::string heading_key(std::string_view heading);
// Whether Unreal heads a column of row names with this.
bool is_name_heading(std::string_view heading);

// Makes each row as long as the header. A cell beyond it is an error.
Sheet make_sheet(Row header, std::vector<Row> rows, std::optional<char> separator);
// An array of objects, whose keys are the headings.
Sheet read_json_sheet(const Source& source, std::string_view text);

void check_sheet_size(std::size_t cells, const Place& place);

// With quotes as in RFC 4180. No row is blank, or ends in an empty cell. Throws InputError.
std::vector<Row> parse_csv(const Source& source, std::string_view text, char separator);

} // namespace laglab::sim
