#include "net/connection/connection.hpp"
#include "net/wire/codec.hpp"

#include <laglab/net/node.hpp>

namespace laglab::net {

std::string_view explain(CloseReason reason) {
    switch (reason) {
    case CloseReason::timed_out: return "it timed out";
    case CloseReason::reliable_overflow: return "too many messages awaited acknowledgement";
    case CloseReason::message_too_large: return "a message was too large";
    case CloseReason::bad_message: break;
    }
    return "a message could not be decoded";
}

class Node::Parts final : public Outbox, public Connection::Receiver {
public:
    Parts(const Definitions& definitions, const Behaviours& behaviours, MachineId machine,
          EventSink& events)
        : definitions_(definitions), machine_(machine), events_(events),
          runtime_(definitions, behaviours, machine, *this, events) {}

    void send(MachineId to, const Message& message) override {
        if (Connection* connection = find(to)) {
            encode(message, encoded_);
            if (is_reliable(message)) {
                connection->send_reliable(encoded_);
            } else {
                connection->send_unreliable(encoded_);
            }
        }
    }

    void send_state(MachineId to, const Field& field) override {
        if (Connection* connection = find(to)) {
            const StateKey key = encode(field, encoded_);
            connection->send_state(key, encoded_);
        }
    }

    void on_message(ByteView message) override {
        runtime_.receive(sender_, decode_message(message, definitions_));
    }

    void on_state(std::span<const Chunk> values) override {
        if (sender_ != MachineId::server) {
            throw DecodeError("only the server sends state");
        }
        update_.clear();
        for (const Chunk& value : values) {
            update_.push_back(decode_field(value.key, value.bytes, definitions_));
        }
        runtime_.receive_state(update_);
    }

private:
    friend Node;

    Connection* find(MachineId peer) {
        const auto found = connections_.find(peer);
        return found == connections_.end() ? nullptr : &found->second;
    }

    void emit(EventKind kind, MachineId peer, std::uint8_t reason = 0) const {
        events_.on_event({.time = now_,
                          .machine = machine_,
                          .kind = kind,
                          .subject = index_of(peer),
                          .reason = reason});
    }

    const Definitions& definitions_;
    MachineId machine_;
    EventSink& events_;
    Time now_{};
    std::map<MachineId, Connection> connections_;
    MachineId sender_{}; // Of the packet that is being handled.
    Bytes encoded_;
    std::vector<Field> update_;
    Runtime runtime_;
};

Node::Node(const Definitions& definitions, const Behaviours& behaviours, MachineId machine,
           EventSink& events)
    : parts_(std::make_unique<Parts>(definitions, behaviours, machine, events)) {}

Node::~Node() = default;

void Node::connect(MachineId peer, Token token, Protocol protocol) {
    parts_->connections_.try_emplace(peer, token, protocol);
}

void Node::begin_frame(Time now) {
    parts_->now_ = now;
    parts_->runtime_.begin_frame(now);
}

void Node::handle_packet(MachineId from, ByteView packet) {
    parts_->sender_ = from;
    Connection* connection = parts_->find(from);
    if (connection == nullptr || !connection->handle_packet(parts_->now_, packet, *parts_)) {
        parts_->emit(EventKind::packet_refused, from);
    }
}

Runtime& Node::runtime() {
    return parts_->runtime_;
}

void Node::end_frame(const Send& send) {
    parts_->runtime_.end_frame();
    for (auto entry = parts_->connections_.begin(); entry != parts_->connections_.end();) {
        auto& [peer, connection] = *entry;
        for (ByteView packet; !(packet = connection.poll_packet(parts_->now_)).empty();) {
            send(peer, packet);
        }
        if (const std::optional<CloseReason> reason = connection.close_reason()) {
            parts_->emit(EventKind::disconnected, peer, index_of(*reason));
            entry = parts_->connections_.erase(entry);
        } else {
            ++entry;
        }
    }
}

std::optional<Time> Node::next_deadline() const {
    std::optional<Time> earliest = parts_->runtime_.next_deadline();
    for (const auto& [peer, connection] : parts_->connections_) {
        const std::optional<Time> deadline = connection.next_deadline();
        if (deadline && (!earliest || *deadline < *earliest)) {
            earliest = deadline;
        }
    }
    return earliest;
}

bool Node::is_settled() const {
    return !parts_->runtime_.has_unpublished_changes() &&
           std::ranges::all_of(parts_->connections_,
                               [](const auto& entry) { return entry.second.is_settled(); });
}

void Node::report_final_state(Time now) {
    begin_frame(now);
    parts_->runtime_.report_final_state();
    for (const auto& [peer, connection] : parts_->connections_) {
        if (!connection.is_settled()) {
            parts_->emit(EventKind::final_traffic, peer);
        }
    }
}

} // namespace laglab::net
