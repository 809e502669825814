#include "net/connection/state_channel.hpp"

#include <algorithm>
#include <utility>

namespace laglab::net {

void StateSender::set(StateKey key, ByteView value, const Label& label, bool is_coupled) {
    Entry& entry = entries_[key];
    entry.value.assign(value.begin(), value.end());
    entry.label = label;
    entry.first_packet = 0;
    entry.last_packet = 0;
    entry.echoes_left = repeats_;
    entry.is_coupled = is_coupled;
    if (std::exchange(entry.is_acked, false)) {
        ++unacked_count_;
    }
    make_due(key, entry);
}

bool StateSender::write(PacketWriter& writer, Sequence packet, std::vector<StateKey>& written) {
    std::ranges::sort(due_);
    if (has_coupled_news_ && !make_coupled_due(writer)) {
        return false;
    }
    auto key = due_.begin();
    for (; key != due_.end(); ++key) {
        Entry& entry = entries_[*key];
        if (!writer.add({.kind = ChunkKind::state, .bytes = entry.value, .key = *key}, entry.label,
                        entry.first_packet != 0)) {
            break;
        }
        entry.is_due = false;
        entry.last_packet = packet;
        if (entry.first_packet == 0) {
            entry.first_packet = packet;
        }
        if (entry.echoes_left > 0) {
            --entry.echoes_left;
            echoes_.push_back(*key);
        }
        written.push_back(*key);
    }
    due_.erase(due_.begin(), key);
    return due_.empty();
}

bool StateSender::make_coupled_due(const PacketWriter& writer) {
    std::size_t bytes = 0;
    std::size_t count = 0;
    for (auto& [key, entry] : entries_) {
        if (entry.is_coupled && !entry.is_acked) {
            make_due(key, entry);
            bytes += entry.value.size();
            ++count;
        }
    }
    std::ranges::sort(due_, {},
                      [&](StateKey key) { return std::pair(!entries_[key].is_coupled, key); });
    has_coupled_news_ = writer.would_split(bytes, count);
    return !has_coupled_news_;
}

void StateSender::make_echoes_due() {
    for (const StateKey key : echoes_) {
        if (Entry& entry = entries_[key]; !entry.is_acked) {
            make_due(key, entry);
        }
    }
    echoes_.clear();
}

void StateSender::on_acked(StateKey key, Sequence packet) {
    Entry& entry = entries_[key];
    if (entry.is_acked || entry.first_packet == 0 || packet < entry.first_packet) {
        return;
    }
    entry.is_acked = true;
    --unacked_count_;
    if (std::exchange(entry.is_due, false)) {
        std::erase(due_, key);
    }
}

void StateSender::on_lost(StateKey key, Sequence packet) {
    Entry& entry = entries_[key];
    if (!entry.is_acked && entry.last_packet == packet) {
        make_due(key, entry);
    }
}

void StateSender::make_due(StateKey key, Entry& entry) {
    has_coupled_news_ = has_coupled_news_ || entry.is_coupled;
    if (!std::exchange(entry.is_due, true)) {
        due_.push_back(key);
    }
}

bool StateReceiver::is_news(StateKey key, Sequence packet) {
    Sequence& newest = newest_[key];
    if (packet <= newest) {
        return false;
    }
    newest = packet;
    return true;
}

} // namespace laglab::net
