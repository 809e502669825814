// A runtime and its connections: the whole of a server or a client, without any I/O.
#pragma once

#include <laglab/core/runtime.hpp>
#include <laglab/net/handshake.hpp>
#include <laglab/net/link.hpp>

namespace laglab::net {

// The reason of a `disconnected` event.
enum class CloseReason : std::uint8_t {
    timed_out,         // Nothing was heard for 60 s.
    reliable_overflow, // More than 512 reliable pieces awaited acknowledgement.
    message_too_large,
    bad_message, // A well-formed packet carried something that could not be decoded.
};

// As a clause, such as "it timed out".
std::string_view explain(CloseReason reason);

// Drive it one frame at a time, with time never going back:
//
//     begin_frame, handle_packet for each arrival, inputs through runtime(), end_frame.
//
// A frame before next_deadline() that has no packet and no input does nothing, and may be skipped.
class Node {
public:
    // The packet is valid only during the call.
    using Send = std::function<void(MachineId to, ByteView packet)>;

    // Keeps the references.
    Node(const Definitions& definitions, const Behaviours& behaviours, MachineId machine,
         EventSink& events);
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;
    ~Node();

    // Call before frame 0, with the token from the handshake.
    void connect(MachineId peer, Token token, Protocol protocol);

    void begin_frame(Time now);
    // Any bytes are safe. What cannot be used is reported as an event.
    void handle_packet(MachineId from, ByteView packet);
    Runtime& runtime();
    void end_frame(const Send& send);
    [[nodiscard]] std::optional<Time> next_deadline() const;

    // True when every peer has answered for all that this node has sent.
    [[nodiscard]] bool is_settled() const;
    // Emits the `final_*` events, at that time.
    void report_final_state(Time now);

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace laglab::net
