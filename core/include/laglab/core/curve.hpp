#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace laglab {

struct CurveDefinition {
    // A cubic curve's slope at a point is that between its neighbours, and 0 at the ends.
    enum class Interpolation : std::uint8_t { linear, stepped, cubic };

    std::string name{};
    std::vector<std::pair<float, float>> points{}; // Level and value, sorted by level.
    Interpolation interpolation = Interpolation::linear;

    // Flat beyond the ends.
    [[nodiscard]] float at(float level) const;
};

} // namespace laglab
