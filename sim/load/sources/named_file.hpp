// A file that a scenario names, as text and as what it turned out to be.
#pragma once

#include "sim/base/text/decoding.hpp"
#include "sim/base/yaml/node.hpp"
#include "sim/load/sources/data_file.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

struct NamedFile {
    // Reads it by way of the shelf, and adds it to the sources. Throws InputError.
    NamedFile(Scenario& scenario, const std::string& path, const Place* named_at);

    // Nothing for YAML. The scenario gets its doubts as warnings. Throws InputError.
    std::optional<DataFile> read_data(Scenario& scenario) const;
    // If its code page was guessed, and some text of what was read from it depends on that.
    void warn_of_guess(Scenario& scenario, const yaml::Node& contents) const;

    const Source* source = nullptr;
    DecodedText decoded;
};

// For a file that leaves the user's machine: of other programs' files, only what was read.
FileCache used_parts_of(FileCache file_cache);

// The first few, and none that the scenario has already.
void warn_of(Scenario& scenario, const ImportWarnings& warnings);

} // namespace laglab::sim
