// Links that have a name.
#pragma once

#include "sim/base/text/words.hpp"

#include <laglab/net/link.hpp>

#include <array>

namespace laglab::sim {

struct Profile {
    std::string_view name;
    net::DirectionSettings each_way;
};

// `average` and `bad` are Unreal's presets, which delay by 30 to 60 ms and by 100 to 200 ms.
// The others are round figures for each sort of network, and not measurements.
inline const auto profiles = [] {
    using namespace std::chrono_literals;
    using enum net::Distribution;
    return std::to_array<Profile>({
        {"perfect", {}},
        {"average", {45ms, 15ms, 0.01}},
        {"bad", {150ms, 50ms, 0.05}},
        {"lan", {500us, 200us}},
        {"wifi",
         {.delay = 15ms,
          .jitter = 6ms,
          .loss = 0.005,
          .loss_burst = 2,
          .distribution = exponential,
          .spikes = {10s, 200ms, 100ms}}},
        {"mobile",
         {.delay = 50ms,
          .jitter = 20ms,
          .loss = 0.02,
          .loss_burst = 3,
          .distribution = exponential,
          .bits_per_second = 2'000'000,
          .spikes = {8s, 400ms, 250ms}}},
        {"intercontinental",
         {.delay = 110ms, .jitter = 3ms, .loss = 0.005, .distribution = normal}},
    });
}();

inline Words profile_names() {
    return names_in(profiles);
}

} // namespace laglab::sim
