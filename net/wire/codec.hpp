// Messages and fields as bytes.
#pragma once

#include "net/wire/packet.hpp"

#include <laglab/core/definitions.hpp>
#include <laglab/core/protocol.hpp>

namespace laglab::net {

// Both replace the contents of `out`.
void encode(const Message& message, Bytes& out);
StateKey encode(const Field& field, Bytes& out);

// Both throw DecodeError, also for an id that is not in the definitions or a number that is not
// finite. What they return is safe to give to a runtime.
Message decode_message(ByteView bytes, const Definitions& definitions);
Field decode_field(StateKey key, ByteView bytes, const Definitions& definitions);

} // namespace laglab::net
