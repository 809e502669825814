#include "sim/run/process_messages.hpp"

#include "net/wire/archive.hpp"
#include "net/wire/core_types.hpp"

#include <cereal/types/map.hpp>

namespace laglab {

static void serialize(auto& archive, Event& event) {
    archive(event.time, event.machine, event.kind, event.actor, event.subject, event.reason,
            event.related, event.value, event.cause, event.key, event.activation, event.line.line,
            event.line.file);
}

namespace net {

// cereal names the key and the value of a map's entry, and these archives keep no names.
template <class Archive, class Value>
static void serialize(Archive& archive, cereal::NameValuePair<Value>& named) {
    archive(named.value);
}

} // namespace net
} // namespace laglab

namespace laglab::sim {
static void serialize(auto& archive, FileCache& files) {
    archive(files.texts, files.aliases);
}

void append_message(net::Bytes& stream, const ProcessMessage& message) {
    net::OutputArchive archive;
    archive(message);
    net::append_frame<std::uint32_t>(stream, archive.writer.written());
}

std::optional<ProcessMessage> ProcessMessageReader::next() {
    const std::optional<net::ByteView> frame = frames_.next();
    if (!frame) {
        return std::nullopt;
    }
    net::InputArchive archive(*frame);
    ProcessMessage message;
    archive(message);
    archive.expect_end();
    return message;
}

} // namespace laglab::sim
