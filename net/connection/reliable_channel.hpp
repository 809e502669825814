// Messages that arrive once, and in order within their channel. Each is cut into pieces that fit a
// packet. All channels share one count of pieces, and a piece names the one that it must follow.
#pragma once

#include "core/base/ring.hpp"
#include "net/wire/packet.hpp"

#include <map>

namespace laglab::net {

// From the oldest piece that is not acknowledged to the newest.
inline constexpr std::size_t reliable_window = 512;
inline constexpr std::size_t message_bytes_max = std::size_t{64} * 1024;

// UActorChannel. Only the sender knows the number.
enum class Channel : std::uint64_t {};
// Such a message overtakes no other, and no other overtakes it.
inline constexpr Channel all_channels{UINT64_MAX};

class ReliableSender {
public:
    // Each piece goes out again in that many following frames, unless it is acknowledged first.
    explicit ReliableSender(int repeats = 0) : repeats_(repeats) {}

    // False, and nothing is queued, if the window has no room for it.
    bool queue(ByteView message, const Label& label, Channel channel);
    // Writes what is due, and lists those pieces in `written`. False if more is due than fits.
    bool write(PacketWriter& writer, Sequence packet, std::vector<Sequence>& written);
    // A piece that has been lost is sent at least twice, in two frames, because a second loss would
    // hold up every message behind it for another round trip. Call this as a frame begins.
    void make_redundant_sends_due();
    void on_acked(Sequence piece);
    void on_lost(Sequence piece, Sequence packet);

    [[nodiscard]] bool has_due() const { return due_count_ > 0; }
    [[nodiscard]] bool has_redundant_sends() const { return !redundant_sends_.empty(); }
    [[nodiscard]] bool is_settled() const { return pieces_.empty(); }

private:
    enum class Status : std::uint8_t { due, in_flight, acked };

    struct Piece {
        Bytes bytes{};
        ChunkKind kind{};
        Label label{};
        Status status = Status::due;
        Sequence last_packet = 0;
        int sends_left = 0;
        std::uint16_t follows = 1;
    };

    Piece* find(Sequence piece);
    // For the next piece: its `follows`.
    Sequence join(Channel channel);

    int repeats_;
    Ring<Piece> pieces_;
    Sequence first_piece_ = 0;
    std::map<Channel, Sequence> last_pieces_{{all_channels, -1}};
    std::size_t due_count_ = 0;
    std::vector<Sequence> redundant_sends_;
};

class ReliableReceiver {
public:
    // Keeps the piece, unless it is a repeat. False if it lies beyond the window.
    [[nodiscard]] bool accept(const Chunk& chunk);
    // The next whole message, valid until the next call.
    std::optional<ByteView> next_message();
    // Then there is no next message.
    [[nodiscard]] bool is_message_too_large() const { return is_message_too_large_; }

private:
    struct Piece {
        Bytes bytes{};
        std::optional<ChunkKind> kind{}; // Once it has arrived.
        std::uint16_t follows = 1;
        bool is_taken = false;
    };

    // The next piece that has arrived and waits for no other, with its number.
    std::pair<Piece*, Sequence> take_piece();

    Ring<Piece> waiting_; // From the oldest that has not been taken.
    Sequence first_piece_ = 0;
    Sequence looked_at_ = 0; // None before this one can be taken until another arrives.
    std::map<Sequence, Bytes>
        fragments_; // The start of a message, by the piece that it needs next.
    Bytes message_;
    bool is_message_too_large_ = false;
};

} // namespace laglab::net
