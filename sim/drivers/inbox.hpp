#pragma once

#include <laglab/core/types.hpp>
#include <laglab/net/bytes.hpp>

namespace laglab::sim {

// What travels with a packet between two stations. It stands in for the link, and is not counted.
struct Envelope {
    Time arrival{};
    MachineId from{};
    Time sent{};
    std::uint8_t index_in_frame = 0;

    friend auto operator<=>(const Envelope&, const Envelope&) = default;
};

// Keeps the packets for one machine until they arrive. Those that arrive together are taken by
// sender, and then in the order sent.
class Inbox {
public:
    struct Letter {
        Envelope envelope{};
        net::Bytes packet{};
        bool is_late = false; // It came after the frame that should have taken it.
    };

    void add(const Envelope& envelope, net::ByteView packet);
    // The next that has arrived by then, or null. Valid until the next call of `take`.
    const Letter* take(Time now);
    void discard_from(MachineId sender);

    [[nodiscard]] Time next_arrival() const {
        return heap_.empty() ? Time::max() : heap_.front().envelope.arrival;
    }
    // The memory that one sender's packets take.
    [[nodiscard]] std::size_t bytes_from(MachineId sender) const;

private:
    std::vector<Letter> heap_;
    Letter taken_;
    std::vector<net::Bytes> spare_buffers_;
    std::vector<std::size_t> bytes_by_sender_;
    Time taken_until_ = Time::min();
};

} // namespace laglab::sim
