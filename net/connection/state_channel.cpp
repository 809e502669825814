#include "net/connection/state_channel.hpp"

#include "core/base/assert.hpp"

#include <algorithm>
#include <utility>

namespace laglab::net {

void StateSender::file_changes() {
    if (changes_.empty()) {
        return;
    }
    for (const Change& change : changes_) {
        slots_.prefetch_cell(change.value->key);
    }
    for (Change& change : changes_) {
        Slot& place = slots_[change.value->key];
        if (place == 0) {
            entries_.emplace_back();
            place = static_cast<Slot>(entries_.size());
        }
        change.slot = place - 1;
        prefetch(&entries_[change.slot]);
    }
    for (Change& change : changes_) {
        Entry& entry = entries_[change.slot];
        entry.value.swap(change.value);
        entry.first_packet = 0;
        entry.last_packet = 0;
        entry.sends_left = repeats_;
        unacked_count_ += std::exchange(entry.is_acked, false) ? 1U : 0U;
        make_due(change.slot);
    }
    changes_.clear();
}

bool StateSender::write(PacketWriter& writer, Sequence packet, std::vector<Slot>& written) {
    file_changes();
    if (!std::ranges::is_sorted(due_)) {
        std::ranges::sort(due_);
    }
    if (has_coupled_change_ && !make_coupled_due(writer)) {
        return false;
    }
    auto due = due_.begin();
    for (; due != due_.end(); ++due) {
        Entry& entry = entries_[due->second];
        const StateValue& value = *entry.value;
        if (!writer.add({.kind = ChunkKind::state, .bytes = value.bytes, .key = value.key},
                        value.label, entry.first_packet != 0)) {
            break;
        }
        entry.is_due = false;
        entry.last_packet = packet;
        if (entry.first_packet == 0) {
            entry.first_packet = packet;
        }
        if (entry.sends_left > 0) {
            --entry.sends_left;
            redundant_sends_.push_back(due->second);
        }
        written.push_back(due->second);
    }
    due_.erase(due_.begin(), due);
    return due_.empty();
}

bool StateSender::make_coupled_due(const PacketWriter& writer) {
    std::size_t bytes = 0;
    std::size_t count = 0;
    for (Slot slot = 0; slot < entries_.size(); ++slot) {
        if (const Entry& entry = entries_[slot]; !entry.is_acked && entry.value->is_coupled) {
            make_due(slot);
            bytes += entry.value->bytes.size();
            ++count;
        }
    }
    std::ranges::sort(due_, {}, [&](const auto& due) {
        return std::pair(!entries_[due.second].value->is_coupled, due.first);
    });
    has_coupled_change_ = writer.would_split(bytes, count);
    return !has_coupled_change_;
}

void StateSender::make_redundant_sends_due() {
    file_changes();
    for (const Slot slot : redundant_sends_) {
        if (!entries_[slot].is_acked) {
            make_due(slot);
        }
    }
    redundant_sends_.clear();
}

void StateSender::on_acked(std::span<const Slot> slots, Sequence packet) {
    file_changes();
    for (const Slot slot : slots) {
        prefetch(&entries_[slot].is_acked);
    }
    for (const Slot slot : slots) {
        Entry& entry = entries_[slot];
        if (entry.is_acked || entry.first_packet == 0 || packet < entry.first_packet) {
            continue;
        }
        entry.is_acked = true;
        LAGLAB_ASSERT(unacked_count_ > 0 && entry.first_packet <= entry.last_packet);
        --unacked_count_;
        if (std::exchange(entry.is_due, false)) {
            std::erase(due_, std::pair(entry.value->key.packed(), slot));
        }
    }
}

void StateSender::on_lost(std::span<const Slot> slots, Sequence packet) {
    file_changes();
    for (const Slot slot : slots) {
        if (!entries_[slot].is_acked && entries_[slot].last_packet == packet) {
            make_due(slot);
        }
    }
}

void StateSender::make_due(Slot slot) {
    Entry& entry = entries_[slot];
    has_coupled_change_ = has_coupled_change_ || entry.value->is_coupled;
    if (!std::exchange(entry.is_due, true)) {
        due_.emplace_back(entry.value->key.packed(), slot);
    }
}

std::span<const Chunk> StateReceiver::changes_among(std::span<const Chunk> chunks,
                                                    Sequence packet) {
    changes_.clear();
    for (const Chunk& chunk : chunks) {
        if (chunk.kind == ChunkKind::state) {
            newest_.prefetch_cell(chunk.key);
        }
    }
    for (const Chunk& chunk : chunks) {
        if (chunk.kind != ChunkKind::state) {
            continue;
        }
        if (Sequence& newest = newest_[chunk.key]; packet > newest) {
            newest = packet;
            changes_.push_back(chunk);
        }
    }
    return changes_;
}

} // namespace laglab::net
