// A file that a scenario names, as text and as what it turned out to be.
#pragma once

#include "sim/base/yaml/node.hpp"
#include "sim/load/sources/data_file.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

struct NamedFile {
    // Reads it through the cache, and adds it to the sources. `encoding` is the value of that key
    // beside its name, if there is one. Throws InputError.
    NamedFile(Scenario& scenario, const std::string& path, const Place* named_at,
              const yaml::Node* encoding = nullptr);

    // Nothing for YAML. The scenario gets its warnings. Throws InputError.
    std::optional<DataFile> read_data(Scenario& scenario) const;

    const Source* source = nullptr;
    std::string text;
};

// For a file that leaves the user's machine: of other programs' files, only what was read.
FileCache used_parts_of(FileCache file_cache);

// The first few, and none that the scenario has already.
void warn_of(Scenario& scenario, const ImportWarnings& warnings);

} // namespace laglab::sim
