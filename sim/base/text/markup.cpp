#include "sim/base/text/markup.hpp"

#include "sim/base/text/words.hpp"

#include <nlohmann/json.hpp>

namespace laglab::sim {

std::string valid_utf8(std::string_view text) {
    std::string valid = nlohmann::json::parse(
        nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    for (const std::string_view non_character : {"\xef\xbf\xbe", "\xef\xbf\xbf"}) {
        for (std::size_t at = 0; (at = valid.find(non_character, at)) != std::string::npos;) {
            valid[at + 2] = '\xbd';
        }
    }
    return valid;
}

std::string markup_line(std::string_view line) {
    std::string text;
    for (const char letter : valid_utf8(printable(line))) {
        switch (letter) {
        case '&': text += "&amp;"; break;
        case '<': text += "&lt;"; break;
        case '>': text += "&gt;"; break;
        case '"': text += "&quot;"; break;
        default: text += letter; break;
        }
    }
    return text;
}

std::string markup_text(std::string_view text) {
    std::string lines;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;
         text.remove_prefix(end + 1)) {
        lines += markup_line(text.substr(0, end)) + '\n';
    }
    return lines + markup_line(text);
}

} // namespace laglab::sim
