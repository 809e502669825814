#include "sim/drivers/inbox.hpp"

#include <algorithm>
#include <functional>

namespace laglab::sim {
namespace {

constexpr std::size_t spare_buffers_max = 256;

std::size_t footprint_of(const Inbox::Letter& letter) {
    return sizeof(letter) + letter.packet.capacity();
}

} // namespace

void Inbox::add(const Envelope& envelope, net::ByteView packet) {
    Letter& letter = heap_.emplace_back(Letter{envelope, {}, envelope.arrival <= taken_until_});
    if (!spare_buffers_.empty()) {
        letter.packet = std::move(spare_buffers_.back());
        spare_buffers_.pop_back();
    }
    letter.packet.assign(packet.begin(), packet.end());
    const std::size_t sender = index_of(envelope.from);
    bytes_by_sender_.resize(std::max(bytes_by_sender_.size(), sender + 1));
    bytes_by_sender_[sender] += footprint_of(letter);
    std::ranges::push_heap(heap_, std::greater(), &Letter::envelope);
}

const Inbox::Letter* Inbox::take(Time now) {
    taken_until_ = now;
    if (next_arrival() > now) {
        return nullptr;
    }
    if (spare_buffers_.size() < spare_buffers_max) {
        spare_buffers_.push_back(std::move(taken_.packet));
    }
    std::ranges::pop_heap(heap_, std::greater(), &Letter::envelope);
    taken_ = std::move(heap_.back());
    heap_.pop_back();
    bytes_by_sender_[index_of(taken_.envelope.from)] -= footprint_of(taken_);
    return &taken_;
}

void Inbox::discard_from(MachineId sender) {
    if (bytes_from(sender) > 0) {
        std::erase_if(heap_, [&](const Letter& letter) { return letter.envelope.from == sender; });
        std::ranges::make_heap(heap_, std::greater(), &Letter::envelope);
        bytes_by_sender_[index_of(sender)] = 0;
    }
}

std::size_t Inbox::bytes_from(MachineId sender) const {
    return index_of(sender) < bytes_by_sender_.size() ? bytes_by_sender_[index_of(sender)] : 0;
}

} // namespace laglab::sim
