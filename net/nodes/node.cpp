#include "net/connection/connection.hpp"
#include "net/wire/codec.hpp"
#include "net/wire/labels.hpp"

#include <laglab/net/node.hpp>

#include <utility>

namespace laglab::net {

std::string_view explain(CloseReason reason) {
    switch (reason) {
    case CloseReason::left: return "it was closed on purpose";
    case CloseReason::vanished: return "it was cut without a word";
    case CloseReason::replaced: return "a new one took its place";
    case CloseReason::hung_up: return "the other end is gone, or has stopped reading";
    case CloseReason::flooded: return "too many packets were waiting";
    case CloseReason::too_many_activations: return "the client asked for too many activations";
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
                connection->send_reliable(encoded_, label_of(message));
            } else {
                connection->send_unreliable(encoded_, label_of(message));
            }
        }
    }

    void send_state(MachineId to, const Field& field) override {
        if (Connection* connection = find(to)) {
            const EncodedField& encoded = encoding_of(field);
            const MessageKind kind = encoded.label.kind;
            // No key covers a pose or a montage, and both change in every frame.
            connection->send_state(encoded.key, encoded.bytes, encoded.label,
                                   definitions_.rules.fixes.has(Fix::atomic_reconcile) &&
                                       kind != MessageKind::pose && kind != MessageKind::montage);
        }
    }

    void drop(MachineId client) override {
        if (Connection* connection = find(client)) {
            connection->close(CloseReason::too_many_activations);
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

    struct Peer {
        Terms terms;
        std::uint32_t next_generation = 0;
        Time opened{};
        // It outlasts its closing, to exchange farewells.
        std::optional<Connection> connection{};
        bool is_connected = false; // As far as the runtime and the events have been told.

        [[nodiscard]] bool has_untold_closing() const {
            return is_connected && connection && connection->close_reason();
        }
    };

    struct EncodedField {
        std::optional<Field> field{};
        StateKey key{};
        Bytes bytes{};
        Label label{};
    };

    // One field mostly goes to every client in turn.
    const EncodedField& encoding_of(const Field& field) {
        if (last_field_.field != field) {
            last_field_.field = field;
            last_field_.key = encode(field, last_field_.bytes);
            last_field_.label = label_of(field);
        }
        return last_field_;
    }

    Connection* find(MachineId id) {
        const auto found = peers_.find(id);
        if (found == peers_.end()) {
            return nullptr;
        }
        std::optional<Connection>& connection = found->second.connection;
        return connection && !connection->close_reason() ? &*connection : nullptr;
    }

    Connection& open(Peer& peer, std::uint32_t generation) const {
        peer.next_generation = generation + 1;
        peer.opened = now_;
        peer.is_connected = true;
        // With two more copies, one in 8,000 is lost where the link loses 5%.
        const int repeats = definitions_.rules.fixes.has(Fix::redundant_sends) ? 2 : 0;
        return peer.connection.emplace(peer.terms, generation, now_, repeats);
    }

    Connection& reopen(MachineId id, Peer& peer, std::uint32_t generation) {
        drop(id, peer, CloseReason::replaced);
        runtime_.disconnect(id); // A player may have logged in with no connection to say so on.
        emit(EventKind::connected, id);
        return open(peer, generation);
    }

    void drop(MachineId id, Peer& peer, CloseReason reason) {
        if (peer.connection) {
            peer.connection->close(reason);
            tell_closing(id, peer);
            peer.connection.reset();
        }
    }

    // A connection may close while the runtime is sending, when the runtime must not be called.
    void tell_closing(MachineId id, Peer& peer) {
        const auto reason = peer.connection ? peer.connection->close_reason() : std::nullopt;
        if (peer.connection && reason && std::exchange(peer.is_connected, false)) {
            emit(EventKind::disconnected, id, index_of(*reason),
                 peer.connection->was_closed_by_peer() ? Cause::replicated : Cause::local);
            runtime_.disconnect(id);
        }
    }

    bool take_in(Peer& peer, ByteView packet) {
        if (peer.connection && peer.connection->handle_packet(now_, packet, *this)) {
            return true;
        }
        const std::uint32_t generation = generation_of(packet, peer.next_generation);
        return machine_ == MachineId::server && unseal(packet, {peer.terms.token, generation}) &&
               reopen(sender_, peer, generation).handle_packet(now_, packet, *this);
    }

    void emit(EventKind kind, MachineId peer, std::uint8_t reason = 0,
              Cause cause = Cause::local) const {
        events_.on_event({.time = now_,
                          .machine = machine_,
                          .kind = kind,
                          .subject = index_of(peer),
                          .reason = reason,
                          .cause = cause});
    }

    const Definitions& definitions_;
    MachineId machine_;
    EventSink& events_;
    Time now_{};
    std::map<MachineId, Peer> peers_;
    MachineId sender_{}; // Of the packet that is being handled.
    Bytes encoded_;
    EncodedField last_field_;
    std::vector<Field> update_;
    Runtime runtime_;
};

Node::Node(const Definitions& definitions, const Behaviours& behaviours, MachineId machine,
           EventSink& events)
    : parts_(std::make_unique<Parts>(definitions, behaviours, machine, events)) {}

Node::~Node() = default;

void Node::connect(MachineId peer, const Terms& terms) {
    expect(peer, terms);
    parts_->open(parts_->peers_.at(peer), 0);
}

void Node::expect(MachineId peer, const Terms& terms) {
    drop(peer, CloseReason::replaced);
    parts_->peers_.insert_or_assign(peer, Parts::Peer{terms});
}

void Node::join() {
    Parts::Peer& server = parts_->peers_.at(MachineId::server);
    parts_->reopen(MachineId::server, server, server.next_generation);
    parts_->runtime_.set_online(true);
}

void Node::close(MachineId peer, CloseReason reason) {
    if (Connection* connection = parts_->find(peer)) {
        connection->close(reason);
        parts_->tell_closing(peer, parts_->peers_.at(peer));
    }
}

void Node::drop(MachineId peer, CloseReason reason) {
    if (const auto found = parts_->peers_.find(peer); found != parts_->peers_.end()) {
        parts_->drop(peer, found->second, reason);
    }
}

void Node::begin_frame(Time now) {
    parts_->now_ = now;
    parts_->runtime_.begin_frame(now);
    for (auto& [id, peer] : parts_->peers_) {
        parts_->tell_closing(id, peer);
    }
}

void Node::handle_packet(MachineId from, ByteView packet) {
    parts_->sender_ = from;
    const auto found = parts_->peers_.find(from);
    if (found != parts_->peers_.end() && parts_->take_in(found->second, packet)) {
        parts_->tell_closing(from, found->second);
    } else {
        const bool is_connected = parts_->find(from) != nullptr;
        parts_->emit(
            EventKind::packet_refused, from,
            index_of(is_connected ? PacketRefusal::wrong_checksum : PacketRefusal::no_connection));
    }
}

Runtime& Node::runtime() {
    return parts_->runtime_;
}

void Node::end_frame(const Send& send) {
    parts_->runtime_.end_frame();
    for (auto& [id, peer] : parts_->peers_) {
        if (!peer.connection) {
            continue;
        }
        Connection& connection = *peer.connection;
        for (ByteView packet; !(packet = connection.poll_packet(parts_->now_)).empty();) {
            send(id, packet, connection.cargo());
        }
    }
}

std::optional<Time> Node::next_deadline() const {
    std::optional<Time> earliest = parts_->runtime_.next_deadline();
    for (const auto& [id, peer] : parts_->peers_) {
        if (peer.has_untold_closing()) {
            return parts_->now_;
        }
        const auto deadline = peer.connection ? peer.connection->next_deadline() : std::nullopt;
        if (deadline && (!earliest || *deadline < *earliest)) {
            earliest = deadline;
        }
    }
    return earliest;
}

Time Node::connected_since(MachineId peer) const {
    return parts_->peers_.at(peer).opened;
}

bool Node::is_settled() const {
    return !parts_->runtime_.has_unpublished_changes() &&
           std::ranges::all_of(parts_->peers_, [](const auto& entry) {
               const Parts::Peer& peer = entry.second;
               return !peer.connection ||
                      (peer.connection->is_settled() && !peer.has_untold_closing());
           });
}

void Node::report_final_state(Time now) {
    parts_->now_ = now;
    parts_->runtime_.begin_frame(now);
    parts_->runtime_.report_final_state();
    for (const auto& [id, peer] : parts_->peers_) {
        if (peer.is_connected && peer.connection && !peer.connection->is_settled()) {
            parts_->emit(EventKind::final_traffic, id);
        }
    }
}

} // namespace laglab::net
