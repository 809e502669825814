// What the readers of other programs' files share.
#pragma once

#include "sim/base/text/input_error.hpp"
#include "sim/base/text/words.hpp"

namespace laglab::sim {

// Something that was read, but perhaps not as it was meant.
struct ImportWarning {
    Place place;
    std::string message;
};
using ImportWarnings = std::vector<ImportWarning>;

// Walks the lines that are not blank.
class Lines {
public:
    // Keeps both.
    Lines(const Source& source, std::string_view text) : rest_(text), place_{&source, 0, 1} {}

    // False at the end.
    bool next() {
        for (line_ = {}; line_.empty() && !rest_.empty(); ++place_.line) {
            const std::size_t end = std::min(rest_.find('\n'), rest_.size() - 1);
            line_ = trim(rest_.substr(0, end + 1));
            rest_.remove_prefix(end + 1);
        }
        return !line_.empty();
    }

    // Without the spaces around it.
    [[nodiscard]] std::string_view text() const { return line_; }
    [[nodiscard]] const Place& place() const { return place_; }

private:
    std::string_view rest_;
    std::string_view line_;
    Place place_;
};

// Enough of a file to tell its format by.
inline std::string_view head_of(std::string_view text) {
    return text.substr(0, std::size_t{64} << 10U);
}

inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

} // namespace laglab::sim
