// Writes out what laglab has read from a user's file, and nothing else of it.
#pragma once

#include "sim/load/sources/data_file.hpp"

namespace laglab::sim {

// A file of the same kind, which reads as the same values. It has none of the original's comments,
// other columns, other settings or addresses, where a project may keep its secrets.
std::string extract_of(const DataFile& file);

} // namespace laglab::sim
