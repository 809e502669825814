#include "sim/search/emulation.hpp"

#include "sim/search/crew.hpp"
#include "sim/search/edits.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cmath>

namespace laglab::sim {
namespace {

using std::chrono::milliseconds;
using Links = std::vector<net::LinkSettings>;

struct Harshness {
    // The range of the lag, in delays that a fault needs. One packet must be that much slower than
    // another, which two draws from a range of 2 are an eighth of the time.
    std::int64_t spread;
    double chance;
};

constexpr auto harshnesses = std::to_array<Harshness>({{2, 0.05}, {3, 0.1}, {5, 0.2}});
// A bug that shows this often is worth trying by hand.
constexpr std::uint64_t often_enough_in = 10;
constexpr std::uint64_t tries_min = 100;
constexpr std::uint64_t tries_max = 1000;
constexpr std::uint64_t measuring_effort = 1'000'000; // In packets.

// Unreal takes whole milliseconds and whole percents.
net::DirectionSettings emulated(const net::DirectionSettings& way, Duration spread, double loss,
                                double duplicate) {
    const Duration low =
        std::chrono::floor<milliseconds>(std::max(way.delay - way.jitter, Duration{0}));
    const Duration high =
        std::chrono::ceil<milliseconds>(std::max(way.delay + way.jitter, low + spread));
    const auto whole = [](double share) { return std::ceil((share * 100) - 1e-6) / 100; };
    return {.delay = (low + high) / 2,
            .jitter = (high - low) / 2,
            .loss = whole(std::max(way.share_lost(), loss)),
            .duplicate = whole(std::max(way.duplicate, duplicate))};
}

Links links_for(const Scenario& scenario, const Probe& probe, const Harshness& harshness) {
    Links links;
    for (const Client& client : scenario.clients) {
        net::LinkSettings& link = links.emplace_back(client.link);
        link.up = emulated(link.up, {}, 0, 0);
        link.down = emulated(link.down, {}, 0, 0);
        link.down.duplicate = 0; // A client cannot duplicate what comes in.
    }
    for (const auto& [position, time] : probe.fault_times) {
        using enum FaultRule::Action;
        const FaultRule& fault = scenario.network_plan.faults[position];
        net::LinkSettings& link = links[index_of(std::max(fault.from, fault.to)) - 1U];
        const bool is_up = fault.to == MachineId::server;
        net::DirectionSettings& way = is_up ? link.up : link.down;
        const Duration lateness = fault.action == hold ? fault.until - time : fault.by;
        way =
            emulated(way, std::min<Duration>(lateness * harshness.spread, std::chrono::minutes(1)),
                     fault.action == drop ? harshness.chance : 0,
                     fault.action == duplicate && is_up ? harshness.chance : 0);
    }
    return links;
}

std::vector<std::string> commands_for(const net::LinkSettings& link) {
    std::vector<std::string> commands;
    const auto add = [&](std::string_view prefix, std::string_view name, std::int64_t value) {
        if (value > 0) {
            commands.push_back(fmt::format("NetEmulation.{}{} {}", prefix, name, value));
        }
    };
    for (const auto& [prefix, way] : {std::pair("Pkt", link.up), {"PktIncoming", link.down}}) {
        add(prefix, "LagMin", (way.delay - way.jitter) / milliseconds(1));
        add(prefix, "LagMax", (way.delay + way.jitter) / milliseconds(1));
        add(prefix, "Loss", std::llround(way.loss * 100));
        add(prefix, "Dup", std::llround(way.duplicate * 100));
    }
    return commands;
}

} // namespace

Emulation nearest_emulation(const Draft& draft, const Symptom& symptom, unsigned jobs) {
    const Scenario scenario = draft.load();
    const Probe probe = Prober(scenario).run({scenario.seed});
    const auto count_hits = [&](const Links& links, std::uint64_t first_seed, std::uint64_t tries) {
        Draft edited = draft;
        edited.items("faults").clear();
        write_links(edited, scenario, links);
        const Scenario emulating = edited.load();
        std::atomic<std::uint64_t> hits = 0;
        share_out(
            tries, jobs, [] { return false; },
            [&] {
                return [&, prober = std::make_shared<Prober>(emulating)](std::uint64_t nth) {
                    hits += prober->run({first_seed + nth}).symptoms.count(symptom);
                };
            });
        return hits.load();
    };

    Emulation result;
    result.tries = std::clamp(measuring_effort / (probe.packet_count + 1), tries_min, tries_max);
    const std::uint64_t pilot_tries = result.tries / 4;
    Links best = links_for(scenario, probe, harshnesses.front());
    std::uint64_t most = 0;
    for (const Harshness& harshness : harshnesses) {
        const Links links = links_for(scenario, probe, harshness);
        // On other seeds than the measure's, or picking the best would flatter it.
        if (const std::uint64_t hits = count_hits(links, result.tries + 1, pilot_tries);
            hits > most) {
            most = hits;
            best = links;
        }
        if (most * often_enough_in >= pilot_tries || probe.fault_times.empty()) {
            break;
        }
    }
    result.hits = count_hits(best, 1, result.tries);
    for (std::size_t index = 0; index < best.size(); ++index) {
        result.consoles.push_back({scenario.clients[index].player, commands_for(best[index])});
    }
    return result;
}

} // namespace laglab::sim
