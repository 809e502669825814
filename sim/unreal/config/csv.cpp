#include "sim/unreal/config/sheet.hpp"

#include <csv.h>

#include <memory>
#include <utility>

namespace laglab::sim {
namespace {

// What libcsv's callbacks fill.
struct CsvRows {
    Place here;
    std::optional<Place> cell_start{};
    Row row{};
    std::vector<Row> rows{};
    std::size_t cell_count = 0;

    static void end_cell(void* text, std::size_t size, void* data) {
        CsvRows& self = *static_cast<CsvRows*>(data);
        self.row.push_back({std::string(trim({static_cast<const char*>(text), size})),
                            std::exchange(self.cell_start, {}).value_or(self.here)});
    }

    static void end_row(int /*line_end*/, void* data) {
        CsvRows& self = *static_cast<CsvRows*>(data);
        while (!self.row.empty() && self.row.back().text.empty()) {
            self.row.pop_back();
        }
        if (!self.row.empty()) {
            self.cell_count += self.row.size();
            self.rows.push_back(std::exchange(self.row, {}));
        }
    }
};

} // namespace

std::vector<Row> parse_csv(const Source& source, std::string_view text, char separator) {
    csv_parser parser{};
    csv_init(&parser, 0);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> cleanup(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    CsvRows csv{{&source, 1, 1}};
    const auto fail = [&] {
        throw InputError(csv.cell_start.value_or(csv.here),
                         "this quote is never closed at the end of its cell; write a quote inside "
                         "a cell as two");
    };
    // libcsv counts no lines, so it gets one byte at a time.
    for (const char& letter : text) {
        if (!csv.cell_start && letter != separator && !trim({&letter, 1}).empty()) {
            csv.cell_start = csv.here;
            // A stray quote is harmless, unless the cell starts with one.
            csv_set_opts(&parser, letter == '"' ? CSV_STRICT | CSV_STRICT_FINI : 0);
        }
        if (csv_parse(&parser, &letter, 1, CsvRows::end_cell, CsvRows::end_row, &csv) != 1) {
            fail();
        }
        check_sheet_size(csv.cell_count + csv.row.size(), csv.here);
        if (letter == '\n') {
            csv.here = {&source, csv.here.line + 1, 1};
        } else if ((letter & 0xc0) != 0x80) {
            ++csv.here.column;
        }
    }
    if (csv_fini(&parser, CsvRows::end_cell, CsvRows::end_row, &csv) != 0) {
        fail();
    }
    return std::move(csv.rows);
}

} // namespace laglab::sim
