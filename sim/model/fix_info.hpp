// What to tell a user about each fix.
#pragma once

#include <laglab/core/fixes.hpp>

#include <string>

namespace laglab::sim {

inline std::string_view name_of(Fix fix) {
    return fix_names.at(index_of(fix));
}

// What the fix gives away under those settings, to cheaters above all. It is a clause.
std::string cost_of(Fix fix, const Fixes& settings);
// "--fixes graceful-end", and when that applies.
std::string advice_for(Fix fix);

} // namespace laglab::sim
