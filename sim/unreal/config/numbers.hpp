// Numbers as spreadsheets write them: 1234.5, 1234,5, 1,234.5, 1.234,5, 1 234,5 or 1.2345E+03.
#pragma once

#include "sim/unreal/config/sheet.hpp"

namespace laglab::sim {

bool looks_numeric(std::string_view text);

// "1,234" alone is ambiguous, so the other numbers of the sheet decide.
class SheetNumbers {
public:
    explicit SheetNumbers(const Sheet& sheet);

    // `what` is like "the BaseValue of 'Vitals.Health'". Throws InputError.
    [[nodiscard]] float read(const Cell& cell, std::string_view what) const;

private:
    std::string decimal_marks_; // Those that the sheet is known to use.
    char usual_mark_;
};

} // namespace laglab::sim
