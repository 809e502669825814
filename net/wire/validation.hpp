// What a runtime assumes of its input, checked for what comes off the wire.
#pragma once

#include <laglab/core/definitions.hpp>
#include <laglab/core/protocol.hpp>

namespace laglab::net {

// Both throw DecodeError.
void validate(const Message& message, const Definitions& definitions);
void validate(const Field& field, const Definitions& definitions);

} // namespace laglab::net
