// Links in plain words.
#pragma once

#include <laglab/net/link.hpp>

#include <string>

namespace laglab::sim {

// "50ms, jitter 10ms, loss 2%".
std::string describe(const net::DirectionSettings& settings);

// 0.025 gives "2.5%".
std::string format_share(double share);
// "940 B", "12.3 kB".
std::string format_bytes(std::uint64_t bytes);

} // namespace laglab::sim
