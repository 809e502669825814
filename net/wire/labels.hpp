#pragma once

#include <laglab/core/protocol.hpp>
#include <laglab/net/packet_contents.hpp>

namespace laglab::net {

Label label_of(const Message& message);
Label label_of(const Field& field);

} // namespace laglab::net
