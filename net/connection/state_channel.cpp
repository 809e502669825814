#include "net/connection/state_channel.hpp"

#include <algorithm>
#include <utility>

namespace laglab::net {

void StateSender::set(StateKey key, ByteView value, const Label& label, bool is_coupled) {
    const auto [place, is_new] = slots_.try_emplace(key.packed(), entries_.size());
    Entry& entry = is_new ? entries_.emplace_back(Entry{key}) : entries_[place->second];
    entry.value.assign(value.begin(), value.end());
    entry.label = label;
    entry.first_packet = 0;
    entry.last_packet = 0;
    entry.echoes_left = repeats_;
    entry.is_coupled = is_coupled;
    if (std::exchange(entry.is_acked, false)) {
        ++unacked_count_;
    }
    make_due(place->second);
}

bool StateSender::write(PacketWriter& writer, Sequence packet, std::vector<Slot>& written) {
    std::ranges::sort(due_);
    if (has_coupled_news_ && !make_coupled_due(writer)) {
        return false;
    }
    auto due = due_.begin();
    for (; due != due_.end(); ++due) {
        Entry& entry = entries_[due->second];
        if (!writer.add({.kind = ChunkKind::state, .bytes = entry.value, .key = entry.key},
                        entry.label, entry.first_packet != 0)) {
            break;
        }
        entry.is_due = false;
        entry.last_packet = packet;
        if (entry.first_packet == 0) {
            entry.first_packet = packet;
        }
        if (entry.echoes_left > 0) {
            --entry.echoes_left;
            echoes_.push_back(due->second);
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
        if (const Entry& entry = entries_[slot]; entry.is_coupled && !entry.is_acked) {
            make_due(slot);
            bytes += entry.value.size();
            ++count;
        }
    }
    std::ranges::sort(due_, {}, [&](const auto& due) {
        return std::pair(!entries_[due.second].is_coupled, due.first);
    });
    has_coupled_news_ = writer.would_split(bytes, count);
    return !has_coupled_news_;
}

void StateSender::make_echoes_due() {
    for (const Slot slot : echoes_) {
        if (!entries_[slot].is_acked) {
            make_due(slot);
        }
    }
    echoes_.clear();
}

void StateSender::on_acked(Slot slot, Sequence packet) {
    Entry& entry = entries_[slot];
    if (entry.is_acked || entry.first_packet == 0 || packet < entry.first_packet) {
        return;
    }
    entry.is_acked = true;
    --unacked_count_;
    if (std::exchange(entry.is_due, false)) {
        std::erase(due_, std::pair(entry.key.packed(), slot));
    }
}

void StateSender::on_lost(Slot slot, Sequence packet) {
    const Entry& entry = entries_[slot];
    if (!entry.is_acked && entry.last_packet == packet) {
        make_due(slot);
    }
}

void StateSender::make_due(Slot slot) {
    Entry& entry = entries_[slot];
    has_coupled_news_ = has_coupled_news_ || entry.is_coupled;
    if (!std::exchange(entry.is_due, true)) {
        due_.emplace_back(entry.key.packed(), slot);
    }
}

bool StateReceiver::is_news(StateKey key, Sequence packet) {
    Sequence& newest = newest_[key.packed()];
    if (packet <= newest) {
        return false;
    }
    newest = packet;
    return true;
}

} // namespace laglab::net
