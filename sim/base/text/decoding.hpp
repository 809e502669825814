// From a file's bytes to text. No encoding is guessed.
#pragma once

#include "sim/base/text/input_error.hpp"

#include <optional>
#include <string_view>

namespace laglab::sim {

// As the user wrote it, such as "cp1250". Any name that iconv knows will do.
using EncodingName = std::optional<std::string>;

struct DecodedText {
    // UTF-8, with "\n" for every line end, and `unreadable` for bytes that are no character.
    std::string text{};
    std::string encoding = "UTF-8";
};

// By the BOM, or else as UTF-8. What has no BOM and is not UTF-8 is read in the named encoding, if
// there is one. Throws InputError for what is not text at all.
DecodedText decode(const Source& source, std::string_view bytes, const EncodingName& named = {});

// It does no harm in a comment, so each reader checks only the text that it uses.
inline constexpr std::string_view unreadable = "\ufffd";
bool is_readable(std::string_view text);
// The error message, with advice.
std::string not_readable(std::string_view text);
// Throws InputError.
void require_readable(const Place& place, std::string_view text);

} // namespace laglab::sim
