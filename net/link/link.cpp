#include <laglab/net/link.hpp>

#include <algorithm>

namespace laglab::net {
namespace {

using namespace std::chrono_literals;

// Of IPv4 and the protocol together.
constexpr std::size_t udp_header_bytes = 28;
constexpr std::size_t tcp_header_bytes = 40;

// Linux's timer is a round trip plus this, and doubles with each loss of the same segment.
constexpr Duration tcp_timeout_margin = 200ms;
constexpr Duration tcp_timeout_max = 120s;
// Linux gives up here. The model lets the segment through, so that every delay is finite.
constexpr std::uint32_t tcp_retransmissions_max = 15;

// Gilbert's model: all is lost in a burst, and nothing outside one. A burst ends with the chance
// 1 / length, and begins as often as gives the mean loss. Where that would take a chance above 1,
// the bursts are longer than asked.
DirectionSettings for_next_packet(DirectionSettings settings, bool is_in_burst) {
    if (settings.loss > 0 && settings.loss < 1) {
        const double odds = settings.loss / (1 - settings.loss);
        const double length = std::max(settings.loss_burst, odds);
        settings.loss = is_in_burst ? 1 - (1 / length) : odds / length;
    }
    return settings;
}

Duration spike_at(const Spikes& spikes, Time time) {
    const bool is_spiking =
        spikes.every > 0us && time % spikes.every >= spikes.every - spikes.length;
    return is_spiking ? spikes.delay : 0us;
}

std::optional<Loss> loss_of(const Fate& fate, const DirectionSettings& settings, bool is_forced) {
    if (is_forced) {
        return Loss::forced;
    }
    if (settings.is_out) {
        return Loss::outage;
    }
    if (fate.lost) {
        return Loss::chance;
    }
    return fate.flipped_bit ? std::optional(Loss::corrupted) : std::nullopt;
}

} // namespace

DirectionSettings DirectionSettings::at(Time time) const {
    DirectionSettings settings = *this;
    if (recorded_delays) {
        const auto turn =
            static_cast<std::size_t>(std::max(time + recording_start, Time{}) / recorded_every);
        const std::optional<Duration>& recorded =
            (*recorded_delays)[turn % recorded_delays->size()];
        settings.delay = recorded.value_or(delay);
        settings.is_out = is_out || !recorded;
        settings.recorded_delays.reset();
    }
    return settings;
}

double DirectionSettings::share_lost() const {
    const double by_chance = is_out ? 1 : loss + ((1 - loss) * corrupt);
    if (!recorded_delays) {
        return by_chance;
    }
    const auto outages = std::ranges::count(*recorded_delays, std::optional<Duration>());
    return by_chance + ((1 - by_chance) * static_cast<double>(outages) /
                        static_cast<double>(recorded_delays->size()));
}

void Link::change(const LinkPhase& phase) {
    phases_.insert(std::ranges::upper_bound(phases_, phase.from, {}, &LinkPhase::from), phase);
    current_until_ = Time::min();
}

void Link::heal_at(Time time) {
    heals_at_ = time;
    current_until_ = Time::min();
}

const DirectionSettings& Link::current_settings(Time now) {
    if (now >= current_until_) {
        current_ = settings_at(now);
        const auto next = std::ranges::upper_bound(phases_, now, {}, &LinkPhase::from);
        current_until_ = std::min(next != phases_.end() ? next->from : Time::max(),
                                  now < heals_at_ ? heals_at_ : Time::max());
        if (std::prev(next)->settings.recorded_delays) {
            current_until_ = now;
        }
    }
    return current_;
}

DirectionSettings Link::settings_at(Time time) const {
    const bool is_healed = time >= heals_at_;
    const auto next =
        std::ranges::upper_bound(phases_, is_healed ? heals_at_ - 1us : time, {}, &LinkPhase::from);
    const DirectionSettings& settings = std::prev(next)->settings;
    return is_healed ? DirectionSettings{.delay = settings.delay} : settings.at(time);
}

Time Link::has_room_at(Time now) const {
    return std::max(now, std::chrono::floor<Time>(busy_until_) - settings_at(now).queue);
}

Passage Link::carry(const PacketName& packet, std::size_t bytes, Time now,
                    const Interference& interference) {
    return protocol_ == Protocol::udp ? carry_datagram(packet, bytes, now, interference)
                                      : carry_segment(packet, bytes, now, interference);
}

Passage Link::carry_datagram(const PacketName& packet, std::size_t bytes, Time now,
                             const Interference& interference) {
    const DirectionSettings& settings = current_settings(now);
    const Fate fate = draw(packet, settings);
    Passage passage;
    passage.loss = loss_of(fate, settings, interference.drops);
    if (passage.loss && passage.loss != Loss::corrupted) {
        return passage;
    }
    if (is_queue_full(settings, bytes + udp_header_bytes, now)) {
        passage.loss = Loss::queue_full;
        return passage;
    }
    const Time departure =
        take_turn(settings, bytes + udp_header_bytes, now) + spike_at(settings.spikes, now);
    passage.arrival = arrival_after(departure, fate.delay, interference);
    if (fate.flipped_bit && bytes > 0) {
        passage.flipped_bit = *fate.flipped_bit % (bytes * 8);
    }
    if (fate.copy_delay || interference.duplicates) {
        passage.copy_arrival =
            arrival_after(departure, fate.copy_delay.value_or(fate.delay), interference);
    }
    return passage;
}

Passage Link::carry_segment(PacketName packet, std::size_t bytes, Time now,
                            const Interference& interference) {
    if (last_sent_ && now > *last_sent_) {
        sending_gap_ = now - *last_sent_;
    }
    last_sent_ = now;

    DirectionSettings settings = settings_at(now);
    Time sent = take_turn(settings, bytes + tcp_header_bytes, now);
    Fate fate = draw(packet, settings);
    const std::optional<Loss> first_loss = loss_of(fate, settings, interference.drops);

    // The answer to the next segment shows the gap, after a quarter of a round trip's grace for
    // reordering (RFC 8985). That segment is taken to follow as closely as this one did. If it
    // comes too late or cannot get through, and for each further loss, the timer must run out.
    const Duration round_trip = 2 * settings.delay;
    Duration timeout = round_trip + tcp_timeout_margin;
    Duration wait = settings.is_out ? timeout
                                    : round_trip + std::min(std::max(sending_gap_, round_trip / 4),
                                                            tcp_timeout_margin);
    for (bool is_lost = first_loss.has_value();
         is_lost && packet.attempt < tcp_retransmissions_max;) {
        sent = std::min(sent + wait, std::max(sent, heals_at_));
        if (wait == timeout) {
            timeout = std::min(2 * timeout, tcp_timeout_max);
        }
        wait = timeout;
        ++packet.attempt;
        settings = settings_at(sent);
        // By now a burst has passed, so this is not part of it.
        fate = fates_->fate_of(packet, settings);
        is_lost = loss_of(fate, settings, false).has_value();
    }
    last_arrival_ = std::max(last_arrival_, arrival_after(sent + spike_at(settings.spikes, sent),
                                                          fate.delay, interference));
    return {first_loss, last_arrival_};
}

Fate Link::draw(const PacketName& packet, const DirectionSettings& settings) {
    const Fate fate = settings.loss_burst < 1
                          ? fates_->fate_of(packet, settings)
                          : fates_->fate_of(packet, for_next_packet(settings, is_in_burst_));
    is_in_burst_ = fate.lost;
    return fate;
}

Time Link::Slot::time() const {
    const std::int64_t count = std::ssize(*deliveries);
    return ((number / count) * deliveries->back()) +
           (*deliveries)[static_cast<std::size_t>(number % count)] - start;
}

// Small packets share a delivery, a large one spans several, and one that finds no packet is gone.
Link::Slot Link::slot_for(const DirectionSettings& settings, std::size_t bytes, Time now) const {
    const Deliveries& times = *settings.deliveries;
    Slot slot = slot_;
    if (slot.deliveries != &times || slot.start != settings.recording_start || slot.time() < now) {
        // The last time of one loop is the very start of the next.
        const Time position = now + settings.recording_start;
        const std::int64_t loops = std::max(position - 1us, Time{}) / times.back();
        const auto next = std::ranges::lower_bound(times, position - (loops * times.back()));
        slot = {&times, settings.recording_start,
                (loops * std::ssize(times)) + (next - times.begin())};
    }
    const std::size_t filled = (slot.bytes_used + bytes - 1) / delivery_bytes;
    slot.number += static_cast<std::int64_t>(filled);
    slot.bytes_used = slot.bytes_used + bytes - (filled * delivery_bytes);
    return slot;
}

bool Link::is_queue_full(const DirectionSettings& settings, std::size_t bytes, Time now) const {
    return settings.deliveries ? slot_for(settings, bytes, now).time() > now + settings.queue
                               : settings.bits_per_second > 0 && busy_until_ > now + settings.queue;
}

// Returns when the last bit has left.
Time Link::take_turn(const DirectionSettings& settings, std::size_t bytes, Time now) {
    if (settings.deliveries) {
        slot_ = slot_for(settings, bytes, now);
        const Time departure = std::min(slot_.time(), heals_at_);
        busy_until_ = departure;
        return departure;
    }
    if (settings.bits_per_second == 0) {
        return now;
    }
    const std::chrono::nanoseconds turn(bytes * 8 * 1'000'000'000 / settings.bits_per_second);
    busy_until_ = std::max<std::chrono::nanoseconds>(busy_until_, now) + turn;
    return std::chrono::ceil<Time>(busy_until_);
}

// Never in the same instant, so that the order of machines within one does not matter.
Time Link::arrival_after(Time departure, Duration flight, const Interference& interference) const {
    return std::max(departure + std::max(flight + interference.delay, Duration{1}),
                    std::min(interference.held_until, heals_at_));
}

} // namespace laglab::net
