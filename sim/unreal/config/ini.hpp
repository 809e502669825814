// Unreal's configuration files. Names ignore case.
#pragma once

#include "sim/base/text/lines.hpp"

#include <map>

namespace laglab::sim {

// Its views are of the text that was parsed.
struct IniEntry {
    Place place;
    std::string_view section;
    std::string_view key;
    std::string_view value;
};

bool looks_like_ini(const Source& source, std::string_view text);

// In order, and without those that a later `-Key=Value` or `!Key` takes away.
std::vector<IniEntry> parse_ini(const Source& source, std::string_view text);

bool is_same_name(std::string_view first, std::string_view second);
// Without quotes, or a comment after it.
std::string_view bare_value(const IniEntry& entry);
// Throws InputError.
int whole_value(const IniEntry& entry, int min, int max);
ImportWarning misplaced(const IniEntry& entry, std::string_view section);

// The fields of a value such as (Tag="A.B",DevComment=""), by lower case. Throws InputError.
std::map<std::string, std::string> read_ini_struct(const IniEntry& entry);

} // namespace laglab::sim
