// From a file's bytes to text, however it was saved.
#pragma once

#include "sim/base/text/input_error.hpp"

#include <string_view>

namespace laglab::sim {

struct DecodedText {
    // UTF-8, with composed accents, "\n" for every line end, and plain spaces for no-break ones.
    std::string text{};
    std::string encoding = "UTF-8";
    bool is_guess = false; // A legacy code page does not name itself.
};

// Throws InputError for what is not text.
DecodedText decode(const Source& source, std::string_view bytes);

bool is_ascii(std::string_view text);

} // namespace laglab::sim
