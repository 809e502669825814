// Gameplay tags, as definitions hold them.
#pragma once

#include <laglab/core/types.hpp>

#include <string>

namespace laglab {

// How a cue behaves on a machine that has a player.
struct CueLoading {
    Duration load_time{};       // From its first use until it can play.
    bool holds_removal = false; // Whether a removal waits for the addition that it belongs to.
};

// FGameplayTag.
struct TagDefinition {
    std::string name{};
    std::optional<TagId> parent{};
    CueLoading as_cue{};
};

// FGameplayTagRequirements. Met by an actor that has every required tag and no blocking one.
struct TagRequirements {
    std::vector<TagId> required{};
    std::vector<TagId> blocking{};

    [[nodiscard]] bool is_empty() const { return required.empty() && blocking.empty(); }
};

} // namespace laglab
