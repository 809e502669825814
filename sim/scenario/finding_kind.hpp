#pragma once

#include <laglab/core/types.hpp>

#include <array>
#include <string_view>

namespace laglab::sim {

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
};

struct FindingKindInfo {
    std::string_view name;
    Severity severity;
};

inline constexpr std::array<FindingKindInfo, 9> finding_kinds{{
    {"diverged", Severity::error},
    {"leaked-prediction", Severity::error},
    {"double-cue", Severity::error},
    {"unsettled", Severity::error},
    {"outside-window", Severity::warning},
    {"stale-key", Severity::warning},
    {"missing-magnitude", Severity::warning},
    {"double-spawn", Severity::error},
    {"stale-binding", Severity::error},
}};

constexpr const FindingKindInfo& info_of(FindingKind kind) {
    return finding_kinds.at(index_of(kind));
}

constexpr std::string_view name_of(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

} // namespace laglab::sim
