// Replicated state: the newest value wins, and a lost one is sent again as it is by then.
#pragma once

#include "net/wire/packet.hpp"

#include <unordered_map>

namespace laglab::net {

class StateSender {
public:
    // Where a key's value is kept, which saves looking it up again.
    using Slot = std::uint32_t;

    // Each value goes out again in that many following frames, unless it is acknowledged first.
    explicit StateSender(int repeats = 0) : repeats_(repeats) {}

    // The value must fit one chunk. A packet with one coupled value has every coupled value that is
    // not acknowledged, if they fit. So whichever packet arrives gives a state that really existed.
    void set(StateKey key, ByteView value, const Label& label, bool is_coupled = false);
    // Call as a frame begins.
    void make_echoes_due();
    // Writes what is due, and lists their slots in `written`. False if more is due than fits.
    bool write(PacketWriter& writer, Sequence packet, std::vector<Slot>& written);
    void on_acked(Slot slot, Sequence packet);
    void on_lost(Slot slot, Sequence packet);

    [[nodiscard]] bool has_due() const { return !due_.empty(); }
    [[nodiscard]] bool has_echoes() const { return !echoes_.empty(); }
    [[nodiscard]] bool is_settled() const { return unacked_count_ == 0; }

private:
    struct Entry {
        StateKey key;
        Bytes value{};
        Label label{};
        // The first and the latest packet to carry this value, or 0.
        Sequence first_packet = 0;
        Sequence last_packet = 0;
        int echoes_left = 0;
        bool is_coupled = false;
        bool is_due = false;
        bool is_acked = true;
    };

    void make_due(Slot slot);
    // False if they had better start a packet of their own.
    bool make_coupled_due(const PacketWriter& writer);

    int repeats_;
    std::unordered_map<std::uint64_t, Slot> slots_;
    std::vector<Entry> entries_;
    std::vector<std::pair<std::uint64_t, Slot>> due_; // Sorted by the first, when they are written.
    std::vector<Slot> echoes_;
    bool has_coupled_news_ = false;
    std::size_t unacked_count_ = 0;
};

class StateReceiver {
public:
    // False if a later packet has already set that key.
    bool is_news(StateKey key, Sequence packet);

private:
    std::unordered_map<std::uint64_t, Sequence> newest_;
};

} // namespace laglab::net
