// Replicated state: the newest value wins, and a lost one is sent again as it is by then.
#pragma once

#include "net/connection/key_table.hpp"

#include <memory>

namespace laglab::net {

// Every connection that is to carry it shares one.
struct StateValue {
    StateKey key{};
    Bytes bytes{};
    Label label{};
    // A packet with one coupled value has every coupled value that is not acknowledged, if they
    // fit. So whichever packet arrives gives a state that really existed.
    bool is_coupled = false;
};

using SharedValue = std::shared_ptr<const StateValue>;

class StateSender {
public:
    // Where a key's value is kept, which saves looking it up again.
    using Slot = std::uint32_t;

    // Each value goes out again in that many following frames, unless it is acknowledged first.
    explicit StateSender(int repeats = 0) : repeats_(repeats) {}

    // It must fit one chunk.
    void set(const SharedValue& value) { changes_.push_back({value}); }
    // Call as a frame begins.
    void make_redundant_sends_due();
    // Writes what is due, and lists their slots in `written`. False if more is due than fits.
    bool write(PacketWriter& writer, Sequence packet, std::vector<Slot>& written);
    void on_acked(std::span<const Slot> slots, Sequence packet);
    void on_lost(std::span<const Slot> slots, Sequence packet);

    [[nodiscard]] bool has_due() const { return !changes_.empty() || !due_.empty(); }
    [[nodiscard]] bool has_redundant_sends() const { return !redundant_sends_.empty(); }
    [[nodiscard]] bool is_settled() const { return changes_.empty() && unacked_count_ == 0; }

private:
    struct Entry {
        SharedValue value{};
        // The first and the latest packet to carry this value, or 0.
        Sequence first_packet = 0;
        Sequence last_packet = 0;
        int sends_left = 0;
        bool is_due = false;
        bool is_acked = true;
    };

    struct Change {
        SharedValue value;
        Slot slot = 0;
    };

    void file_changes();
    void make_due(Slot slot);
    // False if they had better start a packet of their own.
    bool make_coupled_due(const PacketWriter& writer);

    int repeats_;
    // A server sets each value on all its connections in turn. Filing them one connection at a time
    // waits far less for memory.
    std::vector<Change> changes_;
    KeyTable<Slot> slots_; // Plus 1.
    std::vector<Entry> entries_;
    std::vector<std::pair<std::uint64_t, Slot>> due_; // Sorted by the first, when they are written.
    std::vector<Slot> redundant_sends_;
    bool has_coupled_change_ = false;
    std::size_t unacked_count_ = 0;
};

class StateReceiver {
public:
    // The state whose keys no later packet has set. Valid until the next call.
    std::span<const Chunk> changes_among(std::span<const Chunk> chunks, Sequence packet);

private:
    KeyTable<Sequence> newest_;
    std::vector<Chunk> changes_;
};

} // namespace laglab::net
