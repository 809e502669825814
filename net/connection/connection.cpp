#include "net/connection/connection.hpp"

#include <algorithm>
#include <utility>

namespace laglab::net {

Connection::Connection(const Terms& terms, std::uint32_t generation, Time now, int repeats)
    : mark_{terms.token, generation}, protocol_(terms.protocol), time_out_(terms.time_out),
      round_trip_(terms.peer_frame), reliable_out_(protocol_ == Protocol::udp ? repeats : 0),
      state_out_(protocol_ == Protocol::udp ? repeats : 0), last_sent_(now), last_heard_(now) {}

void Connection::send_reliable(ByteView message, const Label& label, Channel channel) {
    if (close_reason_) {
        return;
    }
    if (message.size() > message_bytes_max) {
        close(CloseReason::message_too_large);
    } else if (!reliable_out_.queue(message, label, channel)) {
        close(CloseReason::reliable_overflow);
    }
}

void Connection::send_unreliable(ByteView message, const Label& label) {
    if (message.size() > chunk_bytes_max) {
        send_reliable(message, label);
    } else if (unreliable_out_.size() < unreliable_queue_max) {
        Unreliable& queued = unreliable_out_.extend();
        queued.bytes.assign(message.begin(), message.end());
        queued.label = label;
    }
}

void Connection::send_state(const SharedValue& value) {
    if (value->bytes.size() > chunk_bytes_max) {
        close(CloseReason::message_too_large);
    } else {
        state_out_.set(value);
    }
}

void Connection::close(CloseReason reason) {
    if (!close_reason_) {
        close_reason_ = reason;
        disconnects_left_ = disconnects_max;
        owed_disconnect_ = PacketType::disconnect_notice;
    }
}

bool Connection::handle_packet(Time now, ByteView packet, Receiver& receiver) {
    const std::optional<ByteView> content = unseal(packet, mark_);
    if (!content) {
        return false;
    }
    PacketHeader header;
    try {
        header = read_packet(*content, chunks_);
    } catch (const DecodeError&) {
        close(CloseReason::bad_message); // The checksum shows that the peer meant it.
        return true;
    }
    if (header.type != PacketType::data) {
        handle_disconnect(header);
        return true;
    }
    if (close_reason_) {
        // The peer may have missed every notice.
        if (disconnects_left_ == 0 && !was_closed_by_peer_) {
            owed_disconnect_ = PacketType::disconnect_notice;
        }
        return true;
    }
    const std::optional<Sequence> sequence = received_.record(header.sequence, now);
    if (!sequence) {
        return true;
    }
    last_heard_ = now;
    owes_ack_ = owes_ack_ || !chunks_.empty();
    handle_acks(now, header);
    try {
        deliver(*sequence, receiver);
    } catch (const DecodeError&) {
        close(CloseReason::bad_message);
    }
    return true;
}

void Connection::handle_disconnect(const PacketHeader& header) {
    if (!close_reason_) {
        was_closed_by_peer_ = true;
        close_reason_ = static_cast<CloseReason>(
            std::min(header.close_reason, index_of(CloseReason::bad_message)));
    }
    disconnects_left_ = 0;
    owed_disconnect_ = header.type == PacketType::disconnect_notice
                           ? std::optional(PacketType::disconnect_answer)
                           : std::nullopt;
}

ByteView Connection::poll_disconnect(Time now, CloseReason reason) {
    if (disconnects_left_ > 0 && now >= last_sent_ + keep_alive_after) {
        owed_disconnect_ = PacketType::disconnect_notice;
    }
    if (!owed_disconnect_) {
        return {};
    }
    const PacketHeader header{.type = *owed_disconnect_, .close_reason = index_of(reason)};
    owed_disconnect_.reset();
    disconnects_left_ = std::max(disconnects_left_ - 1, 0);
    last_sent_ = now;
    writer_.begin(header);
    return writer_.finish();
}

void Connection::handle_acks(Time now, const PacketHeader& header) {
    const Sequence newest = unwrap(header.ack, next_sequence() - 1);
    if (newest >= next_sequence()) {
        return;
    }
    std::erase_if(gaps_, [&](Sequence packet) {
        return packet < first_sent_ ||
               (packet <= newest && take_verdict(now, header, packet, newest - packet));
    });
    for (first_uncovered_ = std::max(first_uncovered_, first_sent_); first_uncovered_ <= newest;
         ++first_uncovered_) {
        if (!take_verdict(now, header, first_uncovered_, newest - first_uncovered_)) {
            gaps_.push_back(first_uncovered_);
        }
    }
    while (!sent_.empty() &&
           (sent_.front().is_acked || newest - first_sent_ > PacketHeader::missing_bits)) {
        forget_oldest_sent();
    }
    find_first_timed();
}

// True if the header says that the packet has arrived.
bool Connection::take_verdict(Time now, const PacketHeader& header, Sequence packet, Sequence age) {
    SentPacket& sent = sent_as(packet);
    if (age == 0) {
        const Duration held = std::chrono::milliseconds(header.ack_delay_ms);
        round_trip_.add_sample(std::max(now - sent.time - held, Duration{0}));
    }
    // Over TCP there are no gaps, only packets that are too old for the header to cover.
    if (age == 0 || protocol_ == Protocol::tcp ||
        (age <= PacketHeader::missing_bits && ((header.missing >> (age - 1)) & 1U) == 0)) {
        on_acked(sent, packet);
    } else {
        // It may only be late, but waiting would cost more than a resend.
        on_lost(sent, packet);
    }
    stop_waiting_for(sent);
    return sent.is_acked;
}

void Connection::on_acked(SentPacket& sent, Sequence packet) {
    LAGLAB_ASSERT(!sent.is_acked);
    sent.is_acked = true;
    sent.awaits_timer = false;
    for (const Sequence piece : sent.pieces) {
        reliable_out_.on_acked(piece);
    }
    state_out_.on_acked(sent.slots, packet);
}

void Connection::on_lost(SentPacket& sent, Sequence packet) {
    if (!std::exchange(sent.awaits_timer, false)) {
        return;
    }
    for (const Sequence piece : sent.pieces) {
        reliable_out_.on_lost(piece, packet);
    }
    state_out_.on_lost(sent.slots, packet);
}

void Connection::stop_waiting_for(SentPacket& sent) {
    if (std::exchange(sent.awaits_answer, false)) {
        LAGLAB_ASSERT(unanswered_count_ > 0);
        --unanswered_count_;
    }
}

Connection::SentPacket& Connection::remember_sent(Time now) {
    SentPacket& sent = sent_.extend();
    sent.time = now;
    sent.pieces.clear();
    sent.slots.clear();
    sent.is_acked = false;
    return sent;
}

void Connection::find_first_timed() {
    first_timed_ = std::max(first_timed_, first_sent_);
    while (first_timed_ < next_sequence() && !sent_as(first_timed_).awaits_timer) {
        ++first_timed_;
    }
}

void Connection::forget_oldest_sent() {
    on_lost(sent_.front(), first_sent_);
    stop_waiting_for(sent_.front());
    sent_.pop_front();
    ++first_sent_;
}

void Connection::deliver(Sequence packet, Receiver& receiver) {
    if (chunks_.empty()) {
        return;
    }
    for (const Chunk& chunk : chunks_) {
        if (is_reliable(chunk.kind) && !reliable_in_.accept(chunk)) {
            close(CloseReason::reliable_overflow);
            return;
        }
    }
    while (const std::optional<ByteView> message = reliable_in_.next_message()) {
        receiver.on_message(*message);
    }
    if (reliable_in_.is_message_too_large()) {
        close(CloseReason::message_too_large);
        return;
    }
    if (const std::span<const Chunk> changes = state_in_.changes_among(chunks_, packet);
        !changes.empty()) {
        receiver.on_state(changes);
    }
    for (const Chunk& chunk : chunks_) {
        if (chunk.kind == ChunkKind::unreliable) {
            receiver.on_message(chunk.bytes);
        }
    }
}

ByteView Connection::poll_packet(Time now) {
    if (now != last_sent_) {
        packets_this_frame_ = 0;
        reliable_out_.make_redundant_sends_due();
        state_out_.make_redundant_sends_due();
    }
    run_timers(now);
    if (close_reason_) {
        return poll_disconnect(now, *close_reason_);
    }
    if (packets_this_frame_ == packets_per_frame_max ||
        !(has_payload_due() || owes_ack_ || now >= last_sent_ + keep_alive_after)) {
        return {};
    }
    if (sent_.size() == sent_history_max) {
        forget_oldest_sent();
    }
    const Sequence packet = next_sequence();
    LAGLAB_ASSERT(sent_.size() < sent_history_max && first_uncovered_ <= packet &&
                  first_timed_ <= packet);
    PacketHeader header{.sequence = static_cast<std::uint16_t>(packet)};
    received_.acknowledge_in(header, now);
    writer_.begin(header);
    write_payload(remember_sent(now), packet);
    find_first_timed();
    owes_ack_ = false;
    last_sent_ = now;
    ++packets_this_frame_;
    return writer_.finish();
}

void Connection::write_payload(SentPacket& sent, Sequence packet) {
    if (!has_payload_due()) {
        return;
    }
    if (reliable_out_.write(writer_, packet, sent.pieces) &&
        state_out_.write(writer_, packet, sent.slots)) {
        while (!unreliable_out_.empty() &&
               writer_.add({ChunkKind::unreliable, unreliable_out_.front().bytes},
                           unreliable_out_.front().label)) {
            unreliable_out_.pop_front();
        }
    }
    sent.awaits_answer = true;
    ++unanswered_count_;
    sent.awaits_timer = protocol_ == Protocol::udp && !(sent.pieces.empty() && sent.slots.empty());
}

void Connection::run_timers(Time now) {
    if (now >= last_heard_ + time_out_) {
        close(CloseReason::timed_out);
    }
    if (close_reason_ || resend_due() > now) {
        return;
    }
    const Time sent_by = now - round_trip_.resend_after();
    for (Sequence packet = first_timed_;
         packet < next_sequence() && sent_as(packet).time <= sent_by; ++packet) {
        on_lost(sent_as(packet), packet);
    }
    find_first_timed();
    round_trip_.back_off();
}

Time Connection::resend_due() const {
    if (first_timed_ == next_sequence()) {
        return Time::max();
    }
    return sent_[static_cast<std::size_t>(first_timed_ - first_sent_)].time +
           round_trip_.resend_after();
}

Time Connection::next_deadline() const {
    if (close_reason_ && !owed_disconnect_) {
        return disconnects_left_ > 0 ? last_sent_ + keep_alive_after : Time::max();
    }
    if (close_reason_ || has_payload_due() || reliable_out_.has_redundant_sends() ||
        state_out_.has_redundant_sends() || owes_ack_) {
        return last_sent_;
    }
    return std::min({last_sent_ + keep_alive_after, last_heard_ + time_out_, resend_due()});
}

bool Connection::is_settled() const {
    if (close_reason_) {
        return disconnects_left_ == 0;
    }
    return reliable_out_.is_settled() && state_out_.is_settled() && unreliable_out_.empty() &&
           unanswered_count_ == 0;
}

bool Connection::has_payload_due() const {
    return reliable_out_.has_due() || state_out_.has_due() || !unreliable_out_.empty();
}

Connection::SentPacket& Connection::sent_as(Sequence packet) {
    return sent_[static_cast<std::size_t>(packet - first_sent_)];
}

Sequence Connection::next_sequence() const {
    return first_sent_ + static_cast<Sequence>(sent_.size());
}

} // namespace laglab::net
