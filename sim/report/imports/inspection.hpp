// How a data file was understood, for `laglab inspect`.
#pragma once

#include "sim/load/sources/data_file.hpp"

namespace laglab::sim {

struct Inspection {
    std::string path;
    std::string encoding;
    DataFile file;
};

// Safe for a terminal. It leaves out the warnings.
std::string inspection_text(const Inspection& inspection);
std::string inspection_json(const Inspection& inspection);

} // namespace laglab::sim
