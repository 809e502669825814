#pragma once

#include "sim/load/load.hpp"
#include "sim/run/replay_delivery.hpp"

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

// A trace, as read from its file. Its events stay as text, so it needs no scenario to be compared.
struct Trace {
    struct Entry {
        std::uint64_t line = 0; // Of the file.
        // The record in one spelling, without the place in the scenario that it came from.
        std::string text;
    };

    std::string path{};
    std::string laglab_version{};
    std::string scenario_file{};
    std::string transport{};
    Overrides overrides{};
    FileCache file_cache{};
    FateTable fates{};
    Deliveries deliveries{};
    std::vector<Entry> events{};
    std::optional<std::string> digest{}; // Nothing if the run broke off.

    // From the files that it holds. Throws InputError.
    [[nodiscard]] Scenario load_scenario() const;
};

// Throws InputError.
Trace read_trace(const std::string& path, const std::optional<std::string>& encoding = {});

// An event of a run, in the spelling of Trace::Entry.
std::string entry_text(const Scenario& scenario, const Event& event);
// That text for a person: "116.7ms  p1  attribute-changed  actor=p1 subject=Ammo value=29".
std::string describe_entry(const std::string& text);

} // namespace laglab::sim
