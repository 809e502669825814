#pragma once

#include <laglab/net/link.hpp>

#include <map>

namespace laglab::sim {

// From, to, frame, place in the frame, and attempt.
using FateKey = std::tuple<MachineId, MachineId, std::uint64_t, std::uint32_t, std::uint32_t>;
using FateTable = std::map<FateKey, net::Fate>;

// Answers from a table. What that lacks comes from the seed, and is added to it.
class TabledFates final : public net::FateSource {
public:
    explicit TabledFates(std::uint64_t seed, FateTable known = {})
        : table(std::move(known)), seeded_(seed) {}

    FateTable table;

    net::Fate fate_of(const net::PacketName& packet,
                      const net::DirectionSettings& settings) override {
        const auto [entry, is_new] = table.try_emplace(
            {packet.from, packet.to, packet.frame, packet.index_in_frame, packet.attempt});
        return is_new ? entry->second = seeded_.fate_of(packet, settings) : entry->second;
    }

private:
    net::SeededFates seeded_;
};

} // namespace laglab::sim
