#pragma once

#include "sim/model/figure_kind.hpp"

#include <laglab/net/packet_contents.hpp>

#include <algorithm>
#include <map>
#include <string>

namespace laglab::sim {

struct Samples {
    std::uint64_t count = 0;
    double sum = 0;
    double min = 0;
    double max = 0;

    void add(double sample) { add(Samples{1, sample, sample, sample}); }

    void add(const Samples& other) {
        if (other.count > 0) {
            min = count == 0 ? other.min : std::min(min, other.min);
            max = count == 0 ? other.max : std::max(max, other.max);
            sum += other.sum;
            count += other.count;
        }
    }

    [[nodiscard]] double mean() const { return count == 0 ? 0 : sum / static_cast<double>(count); }
};

// A player and one of their abilities, or the player as a whole.
using FigureSubject = std::pair<ActorId, std::optional<AbilityId>>;
// By FigureKind.
using FigureRow = std::array<Samples, figure_kinds.size()>;
using Figures = std::map<FigureSubject, FigureRow>;

// "116.7ms", "2.5%", "8.25".
std::string format_figure(FigureUnit unit, double value);
inline std::string format_figure(FigureKind kind, double value) {
    return format_figure(info_of(kind).unit, value);
}

// One direction of one link, or the sum of several, up to the end of gameplay.
struct LinkFigures {
    MachineId from{};
    MachineId to{};
    std::uint64_t packets = 0;
    std::uint64_t lost = 0; // Corrupted ones too. Over TCP, those that had to be sent again.
    std::uint64_t duplicated = 0;
    // One sample for each packet. Times are in seconds.
    Samples configured_loss{}; // The setting under which the packet was sent.
    Samples configured_delay{};
    Samples observed_delay{};
    Samples time_to_frame{}; // From sending until the frame that received the packet.

    void add(const LinkFigures& other);
    [[nodiscard]] double observed_loss() const;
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

    // Headers, acknowledgements, keep-alives and disconnect packets.
    [[nodiscard]] std::uint64_t overhead_bytes() const;
};

// "this machine fell behind: ...", for a run that had late packets.
std::string describe_lateness(const Traffic& traffic);

} // namespace laglab::sim
