#pragma once

#include "sim/base/text/markup.hpp"
#include "sim/base/text/words.hpp"
#include "sim/checks/outcome.hpp"

#include <span>

namespace laglab::sim {

// A line for each.
inline std::string gaps_text(std::span<const Gap> gaps) {
    std::string text;
    for (const Gap& gap : gaps) {
        text += printable("Not established: " + gap.sentence()) + '\n';
    }
    return text;
}

inline std::string gaps_html(std::span<const Gap> gaps) {
    std::string html;
    for (const Gap& gap : gaps) {
        html += "<p><b>Not established:</b> " + markup_line(gap.sentence()) + "</p>\n";
    }
    return html;
}

} // namespace laglab::sim
