// Links that have a name.
#pragma once

#include "sim/text/words.hpp"

#include <laglab/net/link.hpp>

#include <array>

namespace laglab::sim {

struct Profile {
    std::string_view name;
    net::DirectionSettings each_way;
};

// Unreal's presets delay by 30 to 60 ms, and by 100 to 200 ms.
inline constexpr std::array<Profile, 3> profiles{{
    {"perfect", {}},
    {"average", {Duration{45'000}, Duration{15'000}, 0.01}},
    {"bad", {Duration{150'000}, Duration{50'000}, 0.05}},
}};

inline std::optional<Profile> find_profile(std::string_view name) {
    for (const Profile& profile : profiles) {
        if (profile.name == name) {
            return profile;
        }
    }
    return std::nullopt;
}

inline Words profile_names() {
    Words names;
    for (const Profile& profile : profiles) {
        names.push_back(profile.name);
    }
    return names;
}

} // namespace laglab::sim
