// What a runner and the processes that it started tell each other, over their channels.
// Both are the same program, so this is not a format that anything else reads.
#pragma once

#include "net/wire/framing.hpp"
#include "sim/base/files/file_cache.hpp"
#include "sim/run/render_snapshot.hpp"

#include <laglab/core/events.hpp>

#include <string>
#include <variant>

namespace laglab::sim {

namespace process_message {

struct Listening {
    std::uint16_t port = 0;

    void serialize(auto& archive) { archive(port); }
};

struct Alive {
    void serialize(auto& /*archive*/) {}
};

struct FrameDone {
    Time time{};
    bool is_settled = false;

    void serialize(auto& archive) { archive(time, is_settled); }
};

// From the runner, the command to end at that time. From a child, that its final state is complete.
struct End {
    Time time{};

    void serialize(auto& archive) { archive(time); }
};

// From the runner, a step to play as soon as can be. From a child, when it does.
struct LiveStep {
    std::string text{};
    Time at{};

    void serialize(auto& archive) { archive(text, at); }
};

struct Failed {
    bool is_input_error = false;
    std::string message{};

    void serialize(auto& archive) { archive(is_input_error, message); }
};

} // namespace process_message

// The runner's first is a FileCache: the files that it loaded. A child reads no others.
using ProcessMessage =
    std::variant<Event, process_message::Listening, process_message::Alive,
                 process_message::FrameDone, process_message::End, process_message::Failed,
                 process_message::LiveStep, RenderSnapshot, FileCache>;

void append_message(net::Bytes& stream, const ProcessMessage& message);

class ProcessMessageReader {
public:
    void feed(net::ByteView bytes) { frames_.feed(bytes); }
    // Throws net::DecodeError.
    std::optional<ProcessMessage> next();

private:
    net::FrameReader<std::uint32_t> frames_{UINT32_MAX};
};

} // namespace laglab::sim
