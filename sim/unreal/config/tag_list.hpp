// A project's gameplay tags, from an ini file or a data table.
#pragma once

#include "sim/unreal/config/ini.hpp"
#include "sim/unreal/config/sheet.hpp"

namespace laglab::sim {

struct ListedTag {
    Place place;
    std::string name;
    std::string comment;
};

struct TagRedirect {
    Place place;
    std::string from;
    std::string to;
};

struct TagList {
    std::vector<ListedTag> tags; // Each once.
    std::vector<TagRedirect> redirects;
    std::size_t entry_count = 0;        // With those that are repeated.
    std::size_t count_with_parents = 0; // A.B implies A.
};

// Each of these throws InputError.
TagList read_tag_list(const Sheet& sheet, std::size_t tag_column, ImportWarnings& warnings);
TagList read_tag_list(const std::vector<IniEntry>& entries, ImportWarnings& warnings);

} // namespace laglab::sim
