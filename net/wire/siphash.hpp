#pragma once

#include <laglab/net/handshake.hpp>

namespace laglab::net {

// SipHash-2-4: a hash that nobody can work out without the secret, however many they have seen.
std::uint64_t siphash(const Secret& secret, ByteView bytes);

} // namespace laglab::net
