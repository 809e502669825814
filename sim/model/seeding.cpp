#include "sim/model/seeding.hpp"

namespace laglab::sim {
namespace {

Duration length_of_recording(const net::DirectionSettings& way) {
    if (!way.recorded_delays) {
        return way.deliveries->back();
    }
    const auto count = std::ssize(*way.recorded_delays);
    constexpr Duration length_max = std::chrono::hours(24 * 30);
    return count * std::min(way.recorded_every, length_max / count);
}

void start_recording(net::DirectionSettings& way, std::uint64_t seed) {
    if (!start_follows_seed(way)) {
        return;
    }
    // Each step of the golden ratio lands in the widest gap that the earlier ones have left.
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    const std::uint64_t share = ((seed - 1) * golden_ratio) >> 32U;
    const auto length = std::chrono::floor<std::chrono::milliseconds>(length_of_recording(way));
    way.recording_start =
        std::chrono::milliseconds((share * static_cast<std::uint64_t>(length.count())) >> 32U);
}

} // namespace

bool start_follows_seed(const net::DirectionSettings& way) {
    return !way.is_start_fixed && (way.recorded_delays || way.deliveries);
}

void apply_seed(Scenario& scenario, std::uint64_t seed) {
    scenario.clock_seed = seed;
    for (Client& client : scenario.clients) {
        start_recording(client.link.up, seed);
        start_recording(client.link.down, seed);
    }
    for (net::LinkChanges& changes : scenario.network_plan.links) {
        for (std::vector<net::LinkPhase>* phases : {&changes.up, &changes.down}) {
            for (net::LinkPhase& phase : *phases) {
                start_recording(phase.settings, seed);
            }
        }
    }
}

} // namespace laglab::sim
