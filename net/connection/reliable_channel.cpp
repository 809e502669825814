#include "net/connection/reliable_channel.hpp"

#include <algorithm>
#include <utility>

namespace laglab::net {

bool ReliableSender::queue(ByteView message, const Label& label, Channel channel) {
    const std::size_t count =
        std::max<std::size_t>((message.size() + chunk_bytes_max - 1) / chunk_bytes_max, 1);
    if (pieces_.size() + count > reliable_window) {
        return false;
    }
    for (std::size_t left = count; left > 0; --left) {
        const ByteView bytes = message.first(std::min(message.size(), chunk_bytes_max));
        message = message.subspan(bytes.size());
        const Sequence follows = join(channel);
        Piece& piece = pieces_.extend();
        piece.follows = static_cast<std::uint16_t>(follows);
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

Sequence ReliableSender::join(Channel channel) {
    const Sequence number = first_piece_ + std::ssize(pieces_);
    const Sequence last_of_all = last_pieces_.at(all_channels);
    const Sequence last = std::max(
        last_of_all, std::exchange(last_pieces_.try_emplace(channel, -1).first->second, number));
    if (channel == all_channels) {
        return pieces_.size() > 1 ? Chunk::follows_all : 1;
    }
    // What lies before the window has been delivered, so the default does for it at the front.
    return last >= first_piece_ ? number - last : Sequence{pieces_.empty()};
}

bool ReliableSender::write(PacketWriter& writer, Sequence packet, std::vector<Sequence>& written) {
    for (Sequence number = first_piece_; due_count_ > 0; ++number) {
        Piece* piece = find(number);
        if (piece->status != Status::due) {
            continue;
        }
        if (!writer.add(
                {piece->kind, piece->bytes, static_cast<std::uint16_t>(number), {}, piece->follows},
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
    const Sequence number = unwrap_piece(chunk.piece, first_piece_);
    const Sequence ahead = number - first_piece_;
    if (ahead < 0 || ahead >= Sequence{reliable_window}) {
        return ahead < 0;
    }
    while (std::ssize(waiting_) <= ahead) {
        Piece& missing = waiting_.extend();
        missing.kind.reset();
        missing.is_taken = false;
    }
    if (Piece& piece = waiting_[static_cast<std::size_t>(ahead)]; !piece.kind) {
        piece.bytes.assign(chunk.bytes.begin(), chunk.bytes.end());
        piece.kind = chunk.kind;
        piece.follows = chunk.follows;
        looked_at_ = std::min(looked_at_, number);
    }
    return true;
}

std::pair<ReliableReceiver::Piece*, Sequence> ReliableReceiver::take_piece() {
    for (; !waiting_.empty() && waiting_.front().is_taken; ++first_piece_) {
        waiting_.pop_front();
    }
    looked_at_ = std::max(looked_at_, first_piece_);
    for (; looked_at_ < first_piece_ + std::ssize(waiting_); ++looked_at_) {
        const auto place = static_cast<std::size_t>(looked_at_ - first_piece_);
        Piece& piece = waiting_[place];
        const bool is_free = piece.follows == Chunk::follows_all
                                 ? place == 0
                                 : piece.follows == 0 || piece.follows > place ||
                                       waiting_[place - piece.follows].is_taken;
        if (piece.kind && !piece.is_taken && is_free) {
            piece.is_taken = true;
            return {&piece, looked_at_};
        }
    }
    return {};
}

std::optional<ByteView> ReliableReceiver::next_message() {
    while (!is_message_too_large_) {
        const auto [piece, number] = take_piece();
        if (piece == nullptr) {
            break;
        }
        const bool is_last = piece->kind == ChunkKind::reliable_end;
        auto start = fragments_.extract(number);
        if (is_last && start.empty()) {
            return piece->bytes;
        }
        message_ = start.empty() ? Bytes() : std::move(start.mapped());
        append(message_, piece->bytes);
        is_message_too_large_ = message_.size() > message_bytes_max;
        if (is_last && !is_message_too_large_) {
            return message_;
        }
        // A piece that has not waited for this one is no part of its message.
        if (const auto next = static_cast<std::size_t>(number + 1 - first_piece_);
            next >= waiting_.size() || !waiting_[next].is_taken) {
            fragments_[number + 1] = std::move(message_);
        }
    }
    return std::nullopt;
}

} // namespace laglab::net
