#pragma once

#include "sim/search/repro.hpp"

namespace laglab::sim {

// What was covered, and each failure. `files` are where the shrunk scenarios were written, if they
// were, and `program` is for the command that runs one.
std::string exploration_text(const Explorer& explorer, const Exploration& exploration,
                             const Repros& repros, std::span<const std::string> files,
                             const std::string& program);

// A shrunk scenario's file, with a comment that explains it. It begins with `repro_mark`.
// `original` is the path from that file to the scenario that was explored.
std::string repro_file_text(const Repro& repro, const std::string& original);
inline constexpr std::string_view repro_mark = "# Written by laglab explore.";

} // namespace laglab::sim
