#include "sim/unreal/config/csv.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

// The one that most lines have. Decimal commas are on many lines too, so the comma loses a tie.
char separator_of(const Source& source, std::string_view text) {
    char likeliest = ',';
    std::size_t most = 0;
    for (const char separator : {'\t', ';', ','}) {
        std::size_t count = 0;
        for (Lines lines(source, text); lines.next();) {
            bool is_quoted = false;
            const auto separates = [&](char letter) {
                is_quoted = is_quoted != (letter == '"');
                return letter == separator && !is_quoted;
            };
            count += std::ranges::any_of(lines.text(), separates) ? 1U : 0U;
        }
        // A title or a remark may hold a comma, so the comma must win clearly.
        if (count > (separator == ',' ? most + (most / 2) : most)) {
            most = count;
            likeliest = separator;
        }
    }
    return likeliest;
}

class CsvParser {
public:
    CsvParser(const Source& source, std::string_view text)
        : rest_(text), place_{&source, 1, 1}, separator_(separator_of(source, head_of(text))) {
        // Excel's own way to say it.
        if (text.size() > 5 && lower_case(text.substr(0, 4)) == "sep=" && text[5] == '\n') {
            separator_ = text[4];
            rest_.remove_prefix(6);
            ++place_.line;
        }
    }

    Csv parse() {
        Csv csv{separator_};
        while (!rest_.empty()) {
            if (Row cells = row(); !cells.empty()) {
                csv.rows.push_back(std::move(cells));
            }
        }
        return csv;
    }

private:
    char take() {
        const char letter = rest_.front();
        rest_.remove_prefix(1);
        if (letter == '\n') {
            place_ = {place_.source, place_.line + 1, 1};
        } else if ((letter & 0xc0) != 0x80) {
            ++place_.column;
        }
        return letter;
    }

    [[nodiscard]] bool is_at_cell_end() const {
        return rest_.empty() || rest_.front() == separator_ || rest_.front() == '\n';
    }

    Row row() {
        Row cells{cell()};
        while (!rest_.empty() && take() == separator_) {
            cells.push_back(cell());
            check_sheet_size(cell_count_ + cells.size(), place_);
        }
        while (!cells.empty() && cells.back().text.empty()) {
            cells.pop_back();
        }
        check_sheet_size(cell_count_ += cells.size(), place_);
        return cells;
    }

    Cell cell() {
        while (!is_at_cell_end() && (rest_.front() == ' ' || rest_.front() == '\t')) {
            take();
        }
        const Place start = place_;
        std::string text = rest_.starts_with('"') ? quoted() : "";
        while (!is_at_cell_end()) {
            text += take();
        }
        return {std::string(trim(text)), start};
    }

    std::string quoted() {
        const Place start = place_;
        take();
        std::string text;
        while (!rest_.empty()) {
            const char letter = take();
            if (letter == '"' && !rest_.starts_with('"')) {
                // Text after a quote that is lines away means that it opens another cell.
                if (place_.line == start.line || is_at_cell_end() || rest_.starts_with(' ')) {
                    return text;
                }
                break;
            }
            text += letter == '"' ? take() : letter;
        }
        throw InputError(start, "this quote is never closed");
    }

    std::string_view rest_;
    Place place_;
    char separator_;
    std::size_t cell_count_ = 0;
};

} // namespace

Csv parse_csv(const Source& source, std::string_view text) {
    return CsvParser(source, text).parse();
}

} // namespace laglab::sim
