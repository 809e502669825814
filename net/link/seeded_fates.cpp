#include "core/base/portable_math.hpp"
#include "core/base/random.hpp"

#include <laglab/net/link.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace laglab::net {
namespace {

// Of mean 1. A fraction is below 1, so the logarithm is finite.
double draw_exponential(Random& random) {
    return -portable::log(1 - random.fraction());
}

// Of mean 0 and standard deviation 1, by the Box-Muller transform.
double draw_normal(Random& random) {
    const double radius = std::sqrt(std::max(2 * draw_exponential(random), 0.0));
    return radius * portable::cos(2 * std::numbers::pi * random.fraction());
}

Duration draw_delay(Random& random, const DirectionSettings& settings) {
    const std::int64_t jitter = settings.jitter.count();
    std::int64_t offset = 0;
    if (settings.distribution == Distribution::uniform) {
        offset = random.between(-jitter, jitter);
    } else {
        Random shape({random.next()});
        const bool is_normal = settings.distribution == Distribution::normal;
        offset = std::llround(static_cast<double>(jitter) *
                              (is_normal ? draw_normal(shape) : draw_exponential(shape) - 1));
    }
    return std::max(settings.delay + Duration{offset}, Duration{0});
}

} // namespace

// Each fault has its own place among the draws, so changing one setting changes no other fault.
Fate SeededFates::fate_of(const PacketName& packet, const DirectionSettings& settings) {
    Random random({seed_, index_of(packet.from), index_of(packet.to), packet.frame,
                   packet.index_in_frame, packet.attempt});
    Fate fate{.lost = random.happens(settings.loss), .delay = draw_delay(random, settings)};
    if (random.happens(settings.reorder)) {
        fate.delay += settings.reorder_by;
    }
    const bool is_corrupted = random.happens(settings.corrupt);
    const auto bit = static_cast<std::uint32_t>(random.next());
    if (is_corrupted) {
        fate.flipped_bit = bit;
    }
    if (random.happens(settings.duplicate)) {
        fate.copy_delay = draw_delay(random, settings);
    }
    return fate;
}

} // namespace laglab::net
