// What went over the links, as figures.
#pragma once

#include <laglab/net/packet_contents.hpp>

namespace laglab::sim {

// One direction of one link, or the sum of several, up to the end of gameplay.
struct LinkFigures {
    MachineId from{};
    MachineId to{};
    std::uint64_t packets = 0;
    std::uint64_t lost = 0; // Corrupted ones too. Over TCP, those that had to be sent again.
    std::uint64_t duplicated = 0;
    std::uint64_t arrived = 0;
    std::uint64_t taken_in = 0;
    // Sums over packets. What was configured is the setting under which each was sent.
    double configured_loss_sum = 0;
    double configured_delay_sum = 0;
    double delay_sum = 0;
    double time_to_frame_sum = 0;
    double delay_max = 0;

    void add(const LinkFigures& other);

    // Means, in seconds or as a share. They are 0 without packets.
    [[nodiscard]] double configured_loss() const;
    [[nodiscard]] double observed_loss() const;
    [[nodiscard]] double configured_delay() const;
    [[nodiscard]] double observed_delay() const;
    // From sending until the frame that took the packet in.
    [[nodiscard]] double time_to_frame() const;
};

struct Traffic {
    std::uint64_t packets = 0; // Sent, including those that were then lost.
    std::uint64_t bytes = 0;
    std::array<std::uint64_t, net::message_kind_names.size()> bytes_by_kind{};
    std::uint64_t bytes_resent = 0;   // They count under their kinds too.
    std::vector<LinkFigures> links{}; // Up and then down, for each client.
    // In real processes, the packets that came after the frame which should have taken them.
    std::uint64_t late_packets = 0;
    Duration lateness_max{};

    // Headers, acknowledgements, keep-alives and farewells.
    [[nodiscard]] std::uint64_t overhead_bytes() const;
};

// "this machine fell behind: ...", for a run that had late packets.
std::string describe_lateness(const Traffic& traffic);

} // namespace laglab::sim
