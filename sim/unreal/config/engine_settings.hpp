// What a project's DefaultEngine.ini or DefaultGame.ini says that bears on a run.
#pragma once

#include "sim/unreal/config/switches.hpp"

#include <array>

namespace laglab::sim {

// FPacketSimulationSettings, which are those of one process. Times are in milliseconds, one way,
// and chances in percent.
struct PacketSimulation {
    Place place{};
    std::string profile{}; // Empty for the settings that apply at start-up.
    int lag = 0;
    int lag_variance = 0;
    int lag_min = 0;
    int lag_max = 0;
    int jitter = 0;
    int loss = 0;
    int duplicate = 0;
    int order = 0;
    int incoming_lag_min = 0;
    int incoming_lag_max = 0;
    int incoming_loss = 0;
};

struct PacketSetting {
    std::string_view key;
    int PacketSimulation::* value;
    int max = 60'000;
};

inline constexpr auto packet_settings = std::to_array<PacketSetting>({
    {"PktLag", &PacketSimulation::lag},
    {"PktLagVariance", &PacketSimulation::lag_variance},
    {"PktLagMin", &PacketSimulation::lag_min},
    {"PktLagMax", &PacketSimulation::lag_max},
    {"PktJitter", &PacketSimulation::jitter},
    {"PktLoss", &PacketSimulation::loss, 100},
    {"PktDup", &PacketSimulation::duplicate, 100},
    {"PktOrder", &PacketSimulation::order},
    {"PktIncomingLagMin", &PacketSimulation::incoming_lag_min},
    {"PktIncomingLagMax", &PacketSimulation::incoming_lag_max},
    {"PktIncomingLoss", &PacketSimulation::incoming_loss, 100},
});

// Unreal's own profile of that name, or else one with every setting at 0. A file's section changes
// it key by key.
PacketSimulation stock_profile(std::string_view name, const Place& place);

struct EngineSettings {
    std::optional<PacketSimulation> at_start{};
    std::vector<PacketSimulation> profiles{};
    std::vector<ProjectSwitch> switches{};

    [[nodiscard]] bool simulates_packets() const { return at_start || !profiles.empty(); }

    // One of the file's or one of Unreal's own, in whatever case. Throws InputError at `named_at`.
    [[nodiscard]] PacketSimulation profile(std::string_view name, const Place& named_at) const;
};

// Throws InputError.
EngineSettings read_engine_settings(const std::vector<IniEntry>& entries, ImportWarnings& warnings);

} // namespace laglab::sim
