#pragma once

#include <cstddef>

namespace laglab::bench {

// Over point-to-point links, IPv4 and UDP. Returns how many datagrams arrived.
std::size_t carry_in_ns3();

} // namespace laglab::bench
