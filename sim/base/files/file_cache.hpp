#pragma once

#include <map>
#include <set>
#include <string>

namespace laglab::sim {

// All that loading a scenario has read, so that it can be loaded again without the files.
struct FileCache {
    std::map<std::string, std::string> texts{}; // By path, or by a name such as "kit:shooter".
    // From a path to the first path that led to the same file.
    std::map<std::string, std::string> aliases{};
    bool is_sealed = false;             // Nothing else may be read.
    std::set<std::string> data_files{}; // Those of the texts that are in other programs' formats.
};

} // namespace laglab::sim
