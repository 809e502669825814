// The model of a bad network: what becomes of each packet that one machine sends to another.
#pragma once

#include <laglab/core/types.hpp>

namespace laglab::net {

enum class Protocol : std::uint8_t { udp, tcp };

struct DirectionSettings {
    Duration delay{};  // One way, not a round trip.
    Duration jitter{}; // Uniform, plus or minus. A delay below 0 becomes 0. It may reorder.
    double loss = 0;   // From 0 to 1, for each packet independently.

    friend bool operator==(const DirectionSettings&, const DirectionSettings&) = default;
};

struct LinkSettings {
    DirectionSettings up{};   // From the client to the server.
    DirectionSettings down{}; // From the server to the client.

    friend bool operator==(const LinkSettings&, const LinkSettings&) = default;
};

// Names a packet without counting those of other frames or links, so that one more packet or
// client does not change what happens to the rest.
struct PacketName {
    MachineId from{};
    MachineId to{};
    std::uint64_t frame = 0;
    std::uint32_t index_in_frame = 0;
    std::uint32_t attempt = 0; // Above 0 for TCP's retransmissions.
};

struct Fate {
    bool lost = false;
    Duration delay{};
};

class FateSource {
public:
    virtual ~FateSource() = default;
    virtual Fate fate_of(const PacketName& packet, const DirectionSettings& settings) = 0;
};

// Each fate is a hash of the seed and the packet's name.
class SeededFates final : public FateSource {
public:
    explicit SeededFates(std::uint64_t seed) : seed_(seed) {}
    Fate fate_of(const PacketName& packet, const DirectionSettings& settings) override;

private:
    std::uint64_t seed_;
};

// One direction of one link. It holds no packets: its driver keeps each until it arrives.
class Link {
public:
    Link(const DirectionSettings& settings, Protocol protocol, FateSource& fates)
        : settings_(settings), protocol_(protocol), fates_(&fates) {}

    // When the packet arrives, which is always after `now`, or nothing if it is lost.
    // Over TCP nothing is lost or reordered: a loss stalls the packet and all that are behind it.
    std::optional<Time> arrival_of(PacketName packet, Time now);

    // Ends jitter and loss. The delay stays.
    void heal();

private:
    DirectionSettings settings_;
    Protocol protocol_;
    FateSource* fates_;
    Time last_arrival_{};
};

} // namespace laglab::net
