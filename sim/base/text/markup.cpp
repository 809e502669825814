#include "sim/base/text/markup.hpp"

#include "sim/base/text/decoding.hpp"
#include "sim/base/text/words.hpp"

#include <utf8.h>

namespace laglab::sim {

std::string valid_utf8(std::string_view text) {
    return replaced(replaced(utf8::replace_invalid(text), "\xef\xbf\xbe", unreadable),
                    "\xef\xbf\xbf", unreadable);
}

std::string markup_line(std::string_view line) {
    const std::string text = replaced(valid_utf8(printable(line)), "&", "&amp;");
    return replaced(replaced(replaced(text, "<", "&lt;"), ">", "&gt;"), "\"", "&quot;");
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
