#include "core/movement/dash.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

// Under the curve, from 0 to `end`. Each rule is exact for its kind of curve.
double area_under(const CurveDefinition& curve, float end) {
    double area = 0;
    float from = 0;
    const auto add_up_to = [&](float to) {
        const double ends = (double{curve.at(from)} + curve.at(to)) / 2;
        double mean = ends;
        if (curve.interpolation == CurveDefinition::Interpolation::stepped) {
            mean = curve.at(from);
        } else if (curve.interpolation == CurveDefinition::Interpolation::cubic) {
            mean = (ends + (2 * double{curve.at((from + to) / 2)})) / 3;
        }
        area += (double{to} - from) * mean;
        from = to;
    };
    for (const auto& [time, speed] : curve.points) {
        if (time > 0 && time < end) {
            add_up_to(time);
        }
    }
    add_up_to(end);
    return area;
}

} // namespace

Position Dash::advance(const Definitions& definitions, const Space& space, Position feet,
                       Duration time) {
    has_begun = true;
    elapsed += time;
    double share = is_over() ? 1 : seconds_in(elapsed) / seconds_in(options.duration);
    if (options.speed_curve) {
        const CurveDefinition& curve = definitions.curves[*options.speed_curve];
        if (const double whole = area_under(curve, 1); whole > 0) {
            share = std::clamp(area_under(curve, static_cast<float>(share)) / whole, 0.0, 1.0);
        }
    }
    const Position way = level_part(space.point_of(target) - start.emplace(start.value_or(feet)));
    const double reach =
        std::min<double>(std::max(length(way) - options.stop_short, 0.0), options.distance_max);
    const Position before = std::exchange(covered, unit(way) * (reach * share));
    return covered - before;
}

} // namespace laglab::core
