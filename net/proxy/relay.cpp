#include "net/proxy/relay.hpp"

namespace laglab::net {

Time Relay::now() const {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now() - start_);
}

MachineId Relay::admit() {
    last_client_ = static_cast<std::uint16_t>((last_client_ % UINT16_MAX) + 1);
    return MachineId{last_client_};
}

void Relay::hold(std::shared_ptr<Lane> lane, ByteView packet, Time received, Time due) {
    const auto entry =
        held_.emplace(due, Held{std::move(lane), Bytes(packet.begin(), packet.end()), received});
    if (entry == held_.begin()) {
        await_next();
    }
}

// Each packet has its own absolute time, so a late wake-up delays no other.
void Relay::await_next() {
    wake_at(timer_, held_.begin()->first);
    timer_.async_wait([this](std::error_code was_moved) {
        if (was_moved) {
            return;
        }
        for (const Time time = now(); !held_.empty() && held_.begin()->first <= time;) {
            const auto entry = held_.extract(held_.begin());
            const Held& held = entry.mapped();
            held.lane->release(held.packet, held.received, entry.key());
        }
        if (!held_.empty()) {
            await_next();
        }
    });
}

Lane::Lane(Relay& owner, MachineId from, MachineId to)
    : relay(owner), flow_(to == MachineId::server ? owner.figures.up : owner.figures.down),
      link_(to == MachineId::server ? owner.options.link.up : owner.options.link.down,
            owner.options.link.protocol, owner.fates),
      next_packet_{from, to} {
    const LinkChanges& changes = owner.options.changes;
    for (const LinkPhase& phase : to == MachineId::server ? changes.up : changes.down) {
        link_.change(phase);
    }
}

void Lane::take(std::span<std::byte> packet, bool has_room) {
    const Time now = relay.now();
    Passage passage{Loss::queue_full};
    if (has_room) {
        passage = link_.carry(next_packet_, packet.size(), now);
        if (passage.flipped_bit) {
            flip_bit(packet, *passage.flipped_bit);
        }
    }
    ++next_packet_.frame;

    const DirectionSettings settings = link_.settings_at(now);
    flow_.add({.packets = 1,
               .bytes = packet.size(),
               .lost = passage.loss ? 1U : 0U,
               .duplicated = passage.copy_arrival ? 1U : 0U,
               .configured_loss_sum = settings.share_lost(),
               .configured_delay_sum = settings.delay});

    for (const std::optional<Time>& due : {passage.arrival, passage.copy_arrival}) {
        if (due && *due <= now + Duration{1} && held_bytes_ == 0) {
            hand_over(packet, now, *due);
        } else if (due) {
            held_bytes_ += packet.size() + held_overhead_bytes;
            relay.held_bytes += packet.size() + held_overhead_bytes;
            relay.hold(shared_from_this(), packet, now, *due);
        }
    }
}

void Lane::release(ByteView packet, Time received, Time due) {
    held_bytes_ -= packet.size() + held_overhead_bytes;
    relay.held_bytes -= packet.size() + held_overhead_bytes;
    hand_over(packet, received, due);
}

void Lane::hand_over(ByteView packet, Time received, Time due) {
    const Time now = relay.now();
    if (!pass_on(packet)) {
        ++flow_.unsent;
        return;
    }
    flow_.add({.passed_on = 1,
               .delay_sum = now - received,
               .delay_max = now - received,
               .lateness_max = now - due});
}

} // namespace laglab::net
