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

// UAnimNotifyState. Each begin is followed by one end, however the montage leaves it.
struct MontageNotifyState {
    Duration opens{};
    Duration closes{}; // Later than `opens`.
    TagId begin{};
    TagId end{};
};

// What other clients follow.
enum class MontageReplication : std::uint8_t { section, position, none };

// UAnimMontage.
struct MontageDefinition {
    std::string name{};
    Duration length{};
    std::vector<MontageSection> sections{}; // Sorted, and the first starts at 0. May be empty.
    std::vector<MontageNotify> notifies{};  // Sorted.
    MontageReplication replication = MontageReplication::position;
    std::vector<Sweep> sweeps{};
    std::vector<MontageNotifyState> notify_states{};
    Duration blend_out{}; // Before its end, whatever the play rate.
    std::string slot = "Default";

    // Whether a notify or a notify state has that event.
    [[nodiscard]] bool sends(TagId event) const;
    [[nodiscard]] std::optional<SectionId> find_section(std::string_view section) const;
    // Without sections, the whole montage is section 0.
    [[nodiscard]] Duration start_of(SectionId section) const;
    [[nodiscard]] Duration end_of(SectionId section) const;
};

// The outputs of a montage's task. `blend_out` comes before `completed`, and only on request.
enum class MontageEnding : std::uint8_t { completed, interrupted, cancelled, blend_out };

enum class NotifyFault : std::uint8_t { dropped, doubled };

inline constexpr float play_rate_min = 0.01F;
inline constexpr float play_rate_max = 100;

struct MontageOptions {
    std::optional<SectionId> section{}; // By default the first, or the one that a combo led to.
    float rate = 1;
    // Before it ends, the task also gives each GameplayEvent under this tag, one for each await.
    std::optional<TagId> events{};
    // Before it completes, the task also gives MontageEnding::blend_out, for one await.
    bool reports_blend_out = false;
    // Otherwise the task of a montage that is cut in its blend-out never finishes.
    bool interrupts_after_blend_out = false;
    bool stops_on_end = true; // A cancel stops it in any case.
};

} // namespace laglab
