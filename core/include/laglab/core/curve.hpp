#pragma once

#include <string>
#include <utility>
#include <vector>

namespace laglab {

struct CurveDefinition {
    std::string name{};
    std::vector<std::pair<float, float>> points{}; // Level and value, sorted by level.

    // Straight between the points, and flat beyond the ends.
    [[nodiscard]] float at(float level) const;
};

} // namespace laglab
