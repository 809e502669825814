#include "sim/run/inbox.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

// About what keeping a packet takes besides its bytes.
constexpr std::size_t bytes_per_letter = 100;
constexpr std::size_t spare_buffers_max = 256;

} // namespace

auto Inbox::comes_later() const {
    return [this](const Ticket& one, const Ticket& other) {
        if (one.arrival != other.arrival) {
            return one.arrival > other.arrival;
        }
        return one.from != other.from
                   ? one.from > other.from
                   : places_[one.place].letter.envelope > places_[other.place].letter.envelope;
    };
}

void Inbox::add(const Envelope& envelope, net::ByteView packet) {
    if (vacant_.empty()) {
        vacant_.push_back(static_cast<std::uint32_t>(places_.size()));
        places_.emplace_back();
    }
    heap_.push_back({envelope.arrival, envelope.from, vacant_.back()});
    Place& place = places_[vacant_.back()];
    vacant_.pop_back();
    place.bytes.assign(packet.begin(), packet.end());
    place.letter.envelope = envelope;
    place.letter.packet = place.bytes;
    place.letter.is_late = envelope.arrival <= taken_until_;
    std::ranges::push_heap(heap_, comes_later());

    const std::size_t sender = index_of(envelope.from);
    if (sender >= bytes_by_sender_.size()) {
        bytes_by_sender_.resize(sender + 1);
    }
    bytes_by_sender_[sender] += bytes_per_letter + place.bytes.capacity();
}

const Inbox::Letter& Inbox::take_first() {
    const Ticket first = heap_.front();
    std::ranges::pop_heap(heap_, comes_later());
    heap_.pop_back();
    vacate(first);
    return places_[first.place].letter;
}

void Inbox::vacate(const Ticket& ticket) {
    bytes_by_sender_[index_of(ticket.from)] -=
        bytes_per_letter + places_[ticket.place].bytes.capacity();
    // So that a flood leaves no memory behind. This ticket's letter may yet be read.
    if (vacant_.size() > spare_buffers_max) {
        places_[vacant_.back()].bytes = net::Bytes();
    }
    vacant_.push_back(ticket.place);
}

void Inbox::discard_from(MachineId sender) {
    if (bytes_from(sender) == 0) {
        return;
    }
    std::erase_if(heap_, [&](const Ticket& ticket) {
        if (ticket.from == sender) {
            vacate(ticket);
        }
        return ticket.from == sender;
    });
    std::ranges::make_heap(heap_, comes_later());
}

std::size_t Inbox::bytes_from(MachineId sender) const {
    return index_of(sender) < bytes_by_sender_.size() ? bytes_by_sender_[index_of(sender)] : 0;
}

} // namespace laglab::sim
