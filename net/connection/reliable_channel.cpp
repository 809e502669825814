#include "net/connection/reliable_channel.hpp"

#include <algorithm>
#include <utility>

namespace laglab::net {

bool ReliableSender::queue(ByteView message, const Label& label) {
    const std::size_t count =
        std::max<std::size_t>((message.size() + chunk_bytes_max - 1) / chunk_bytes_max, 1);
    if (pieces_.size() + count > reliable_window) {
        return false;
    }
    for (std::size_t left = count; left > 0; --left) {
        const ByteView bytes = message.first(std::min(message.size(), chunk_bytes_max));
        message = message.subspan(bytes.size());
        Piece& piece = pieces_.extend();
        piece.bytes.assign(bytes.begin(), bytes.end());
        piece.kind = left == 1 ? ChunkKind::reliable_end : ChunkKind::reliable_part;
        piece.label = label;
        piece.status = Status::due;
        piece.last_packet = 0;
        piece.sends_left = repeats_;
    }
    due_count_ += count;
    LAGLAB_ASSERT(due_count_ <= pieces_.size());
    return true;
}

bool ReliableSender::write(PacketWriter& writer, Sequence packet, std::vector<Sequence>& written) {
    for (Sequence number = first_piece_; due_count_ > 0; ++number) {
        Piece* piece = find(number);
        if (piece->status != Status::due) {
            continue;
        }
        if (!writer.add({piece->kind, piece->bytes, static_cast<std::uint16_t>(number)},
                        piece->label, piece->last_packet != 0)) {
            return false;
        }
        if (piece->sends_left > 0) {
            --piece->sends_left;
            redundant_sends_.push_back(number);
        }
        piece->status = Status::in_flight;
        piece->last_packet = packet;
        --due_count_;
        written.push_back(number);
    }
    return true;
}

void ReliableSender::make_redundant_sends_due() {
    for (const Sequence piece : redundant_sends_) {
        if (Piece* found = find(piece); found != nullptr && found->status == Status::in_flight) {
            found->status = Status::due;
            ++due_count_;
        }
    }
    redundant_sends_.clear();
}

void ReliableSender::on_acked(Sequence piece) {
    if (Piece* found = find(piece)) {
        if (std::exchange(found->status, Status::acked) == Status::due) {
            --due_count_;
        }
    }
    while (!pieces_.empty() && pieces_.front().status == Status::acked) {
        pieces_.pop_front();
        ++first_piece_;
    }
}

void ReliableSender::on_lost(Sequence piece, Sequence packet) {
    Piece* found = find(piece);
    if (found != nullptr && found->status == Status::in_flight && found->last_packet == packet) {
        found->status = Status::due;
        found->sends_left = std::max(repeats_, 1);
        ++due_count_;
    }
}

ReliableSender::Piece* ReliableSender::find(Sequence piece) {
    return piece < first_piece_ ? nullptr
                                : &pieces_[static_cast<std::size_t>(piece - first_piece_)];
}

bool ReliableReceiver::accept(const Chunk& chunk) {
    const Sequence ahead = unwrap(chunk.piece, next_piece_) - next_piece_;
    if (ahead < 0 || ahead >= Sequence{reliable_window}) {
        return ahead < 0;
    }
    while (std::ssize(waiting_) <= ahead) {
        waiting_.extend().kind.reset();
    }
    if (Piece& piece = waiting_[static_cast<std::size_t>(ahead)]; !piece.kind) {
        piece.bytes.assign(chunk.bytes.begin(), chunk.bytes.end());
        piece.kind = chunk.kind;
    }
    return true;
}

std::optional<ByteView> ReliableReceiver::next_message() {
    if (std::exchange(message_is_whole_, false)) {
        message_.clear();
    }
    while (!waiting_.empty() && waiting_.front().kind) {
        const Piece& piece = waiting_.front();
        waiting_.pop_front();
        ++next_piece_;
        const bool is_last = piece.kind == ChunkKind::reliable_end;
        if (is_last && message_.empty()) {
            return piece.bytes;
        }
        append(message_, piece.bytes);
        if (is_message_too_large()) {
            break;
        }
        if (is_last) {
            message_is_whole_ = true;
            return message_;
        }
    }
    return std::nullopt;
}

} // namespace laglab::net
