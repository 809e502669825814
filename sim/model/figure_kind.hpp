// The figures that a run gives for each player and ability.
#pragma once

#include <laglab/core/types.hpp>

#include <array>
#include <string_view>

namespace laglab::sim {

// In the order of `figure_kinds`.
enum class FigureKind : std::uint8_t {
    uses_per_second,
    feedback,
    confirmation,
    rejection_rate,
    correction_size,
    correction_time,
    movement_correction,
    bytes_per_second,
};

enum class FigureUnit : std::uint8_t { number, seconds, share };

struct FigureKindInfo {
    std::string_view name;
    FigureUnit unit;
    bool has_samples; // It has one for each use or correction, and not one for the whole run.
};

inline constexpr auto figure_kinds = std::to_array<FigureKindInfo>({
    {"uses-per-second", FigureUnit::number, false},
    {"feedback", FigureUnit::seconds, true},
    {"confirmation", FigureUnit::seconds, true},
    {"rejection-rate", FigureUnit::share, false},
    {"correction-size", FigureUnit::number, true},
    {"correction-time", FigureUnit::seconds, true},
    {"movement-correction", FigureUnit::number, true},
    {"bytes-per-second", FigureUnit::number, false},
});

constexpr const FigureKindInfo& info_of(FigureKind kind) {
    return figure_kinds.at(index_of(kind));
}

constexpr bool is_correction(FigureKind kind) {
    return kind >= FigureKind::correction_size && kind <= FigureKind::movement_correction;
}

} // namespace laglab::sim
