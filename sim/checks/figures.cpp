#include "sim/checks/figures.hpp"

#include "sim/base/text/links.hpp"
#include "sim/base/text/units.hpp"

#include <cmath>

namespace laglab::sim {

std::string format_figure(FigureUnit unit, double value) {
    switch (unit) {
    case FigureUnit::seconds: return format_time(from_seconds(value).value_or(Duration{}));
    case FigureUnit::share: return format_share(value);
    case FigureUnit::number: break;
    }
    const double scale = value < 100 ? 100 : 1;
    return format_number(static_cast<float>(std::min(std::round(value * scale) / scale, 1e30)));
}

} // namespace laglab::sim
