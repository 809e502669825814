#include "sim/drivers/notices.hpp"

#include "net/wire/archive.hpp"
#include "net/wire/core_types.hpp"

namespace laglab {

template <class Archive>
static void serialize(Archive& archive, Event& event) {
    archive(event.time, event.machine, event.kind, event.actor, event.subject, event.reason,
            event.related, event.value, event.cause, event.key, event.activation, event.line.line,
            event.line.file);
}

} // namespace laglab

namespace laglab::sim {
namespace notice {

template <class Archive>
static void serialize(Archive& archive, Listening& notice) {
    archive(notice.port);
}

template <class Archive>
static void serialize(Archive& /*archive*/, Alive& /*notice*/) {}

template <class Archive>
static void serialize(Archive& archive, FrameDone& notice) {
    archive(notice.time, notice.is_settled);
}

template <class Archive>
static void serialize(Archive& archive, End& notice) {
    archive(notice.time);
}

template <class Archive>
static void serialize(Archive& archive, Failed& notice) {
    archive(notice.is_input_error, notice.message);
}

template <class Archive>
static void serialize(Archive& archive, LiveStep& notice) {
    archive(notice.text, notice.at);
}

} // namespace notice

template <class Archive>
static void serialize(Archive& archive, Sight::Avatar& avatar) {
    archive(avatar.facing.x, avatar.facing.y, avatar.is_alive);
}

template <class Archive>
static void serialize(Archive& archive, Sight::Projectile& projectile) {
    archive(projectile.id, projectile.serial, projectile.position.x, projectile.position.y);
}

template <class Archive>
static void serialize(Archive& archive, Sight& sight) {
    archive(sight.avatars, sight.projectiles);
}

void append_notice(net::Bytes& stream, const Notice& notice) {
    net::OutputArchive archive;
    archive(notice);
    net::append_frame(stream, archive.writer.written());
}

std::optional<Notice> NoticeReader::next() {
    const std::optional<net::ByteView> frame = frames_.next();
    if (!frame) {
        return std::nullopt;
    }
    net::InputArchive archive(*frame);
    Notice notice;
    archive(notice);
    archive.expect_end();
    return notice;
}

} // namespace laglab::sim
