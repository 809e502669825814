#pragma once

#include "sim/model/visibility.hpp"

#include <laglab/core/fixes.hpp>

#include <span>
#include <string_view>

namespace laglab::sim {

// A kind that is added after a release starts as a warning, so that users' CI stays green.
enum class Severity : std::uint8_t { warning, error };

// In the order of `finding_kinds`.
enum class FindingKind : std::uint8_t {
    diverged,
    leaked_prediction,
    double_cue,
    unsettled,
    outside_window,
    stale_key,
    missing_magnitude,
    double_spawn,
    stale_binding,
    double_commit,
    loose_tag,
    orphaned_chain,
    stuck_ability,
    stuck_cue,
    client_authority,
    one_sided_window,
    unpredicted,
    cut_short,
    lost_cue,
    flicker,
    cooldown_lag,
};

struct FindingKindInfo {
    std::string_view name;
    Severity severity;
    SeenOn seen_on;
    std::string_view meaning;
    std::string_view cure; // In a scenario, as a clause.
    std::string_view in_unreal;
    std::array<std::optional<Fix>, 2> fixes{}; // Each cures it, in some cases at least.
};

std::span<const FindingKindInfo> finding_kinds();

inline const FindingKindInfo& info_of(FindingKind kind) {
    return finding_kinds()[index_of(kind)];
}

constexpr std::string_view name_of(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

} // namespace laglab::sim
