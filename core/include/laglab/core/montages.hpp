// Montages, and the ways to play one.
#pragma once

#include <laglab/core/arena.hpp>

namespace laglab {

struct MontageSection {
    std::string name{};
    Duration start{};
    std::optional<SectionId> next{}; // None ends the montage.
};

struct MontageNotify {
    Duration at{};
    TagId event{};
};

// UAnimMontage.
struct MontageDefinition {
    std::string name{};
    Duration length{};
    std::vector<MontageSection> sections{}; // Sorted, and the first starts at 0. May be empty.
    std::vector<MontageNotify> notifies{};  // Sorted.
    bool replicates_position = true;        // If not, other clients follow by section.
    std::vector<Sweep> sweeps{};

    [[nodiscard]] std::optional<SectionId> find_section(std::string_view section) const;
    // Without sections, the whole montage is section 0.
    [[nodiscard]] Duration start_of(SectionId section) const;
    [[nodiscard]] Duration end_of(SectionId section) const;
};

enum class MontageEnding : std::uint8_t { completed, interrupted };

inline constexpr float play_rate_min = 0.01F;
inline constexpr float play_rate_max = 100;

struct MontageOptions {
    std::optional<SectionId> section{}; // By default the first, or the one that a combo led to.
    float rate = 1;
    // Before it ends, the task also gives each GameplayEvent under this tag, one for each await.
    std::optional<TagId> events{};
};

} // namespace laglab
