#pragma once

#include "sim/model/figure_kind.hpp"

#include <algorithm>
#include <map>
#include <string>

namespace laglab::sim {

struct Samples {
    std::uint64_t count = 0;
    double sum = 0;
    double min = 0;
    double max = 0;

    void add(double sample) {
        min = count == 0 ? sample : std::min(min, sample);
        max = count == 0 ? sample : std::max(max, sample);
        sum += sample;
        ++count;
    }

    [[nodiscard]] double mean() const { return count == 0 ? 0 : sum / static_cast<double>(count); }
};

// A player and one of their abilities, or the player as a whole.
using FigureSubject = std::pair<ActorId, std::optional<AbilityId>>;
// By FigureKind.
using FigureRow = std::array<Samples, figure_kinds.size()>;
using Figures = std::map<FigureSubject, FigureRow>;

// "116.7ms", "2.5%", "8.25".
std::string format_figure(FigureUnit unit, double value);
inline std::string format_figure(FigureKind kind, double value) {
    return format_figure(info_of(kind).unit, value);
}

} // namespace laglab::sim
