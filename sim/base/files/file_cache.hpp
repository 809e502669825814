#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

namespace laglab::sim {

struct ParsedFiles;

// All that loading a scenario has read, so that it can be loaded again without the files.
struct FileCache {
    std::map<std::string, std::string> texts{}; // By path, or by a name such as "kit:shooter".
    // From a path to the first path that led to the same file.
    std::map<std::string, std::string> aliases{};
    bool is_sealed = false;             // Nothing else may be read.
    std::set<std::string> data_files{}; // Those of the texts that are in other programs' formats.
    // The same for canonical paths, which stay on this machine.
    std::map<std::string, std::string> canonical_aliases{};
    std::size_t bytes_read = 0;
    // Only if the scenario is loaded many times. Copies share it.
    std::shared_ptr<ParsedFiles> parsed{};
};

} // namespace laglab::sim
