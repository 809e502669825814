// Messages and fields as bytes.
#pragma once

#include "net/wire/packet.hpp"

#include <laglab/core/definitions.hpp>
#include <laglab/core/protocol.hpp>

#include <memory>

namespace laglab::net {

// Keep one for many calls: making an archive takes longer than encoding a message.
class Codec {
public:
    // Keeps the reference.
    explicit Codec(const Definitions& definitions);
    Codec(const Codec&) = delete;
    Codec& operator=(const Codec&) = delete;
    ~Codec();

    // Valid until the next of these two calls.
    ByteView encode(const Message& message);
    ByteView encode(const Field& field);

    // Both throw DecodeError, also for an id that is not in the definitions or a number that is not
    // finite. What they give is safe to pass to a runtime.
    Message decode_message(ByteView bytes);
    void decode_field(StateKey key, ByteView bytes, Field& field);

private:
    struct Archives;

    const Definitions& definitions_;
    std::unique_ptr<Archives> archives_;
};

Label label_of(const Message& message);
Label label_of(const Field& field);

inline StateKey key_of(const Field& field) {
    return {static_cast<std::uint16_t>(field.value.index()), index_of(field.actor), field.index};
}

} // namespace laglab::net
