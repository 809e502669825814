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
        pieces_.push_back({Bytes(bytes.begin(), bytes.end()),
                           left == 1 ? ChunkKind::reliable_end : ChunkKind::reliable_part, label,
                           Status::due, 0, repeats_});
    }
    due_count_ += count;
    return true;
}

bool ReliableSender::write(PacketWriter& writer, Sequence packet, std::vector<Sequence>& written) {
    Sequence number = first_piece_;
    for (auto piece = pieces_.begin(); due_count_ > 0; ++piece, ++number) {
        if (piece->status != Status::due) {
            continue;
        }
        if (!writer.add({piece->kind, piece->bytes, static_cast<std::uint16_t>(number)},
                        piece->label, piece->last_packet != 0)) {
            return false;
        }
        if (piece->echoes_left > 0) {
            --piece->echoes_left;
            echoes_.push_back(number);
        }
        piece->status = Status::in_flight;
        piece->last_packet = packet;
        --due_count_;
        written.push_back(number);
    }
    return true;
}

void ReliableSender::make_echoes_due() {
    for (const Sequence piece : echoes_) {
        if (Piece* found = find(piece); found != nullptr && found->status == Status::in_flight) {
            found->status = Status::due;
            ++due_count_;
        }
    }
    echoes_.clear();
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
        found->echoes_left = std::max(repeats_, 1);
        ++due_count_;
    }
}

ReliableSender::Piece* ReliableSender::find(Sequence piece) {
    return piece < first_piece_ ? nullptr
                                : &pieces_[static_cast<std::size_t>(piece - first_piece_)];
}

bool ReliableReceiver::accept(const Chunk& chunk) {
    const Sequence piece = unwrap(chunk.piece, next_piece_);
    if (piece - next_piece_ >= Sequence{reliable_window}) {
        return false;
    }
    if (piece >= next_piece_) {
        waiting_.emplace(piece, Piece{Bytes(chunk.bytes.begin(), chunk.bytes.end()), chunk.kind});
    }
    return true;
}

std::optional<ByteView> ReliableReceiver::next_message() {
    if (std::exchange(message_is_whole_, false)) {
        message_.clear();
    }
    while (const auto piece = waiting_.extract(next_piece_)) {
        ++next_piece_;
        ByteWriter(message_).bytes(piece.mapped().bytes);
        if (is_message_too_large()) {
            break;
        }
        if (piece.mapped().kind == ChunkKind::reliable_end) {
            message_is_whole_ = true;
            return message_;
        }
    }
    return std::nullopt;
}

} // namespace laglab::net
