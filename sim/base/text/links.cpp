#include "sim/base/text/links.hpp"

#include "sim/base/text/units.hpp"

#include <fmt/core.h>

namespace laglab::sim {

std::string describe(const net::DirectionSettings& settings) {
    if (settings.is_out) {
        return "out";
    }
    std::string text = format_time(settings.delay);
    if (settings.recorded_delays) {
        text += fmt::format(" on average, from {} pings", settings.recorded_delays->size());
    }
    if (settings.deliveries) {
        text += fmt::format(", a trace of {} slots", settings.deliveries->size());
    }
    if (settings.jitter > Duration{0}) {
        text += ", jitter " + format_time(settings.jitter);
    }
    for (const auto& [name, share] :
         {std::pair{"loss", settings.loss}, std::pair{"duplicate", settings.duplicate},
          std::pair{"reorder", settings.reorder}, std::pair{"corrupt", settings.corrupt}}) {
        if (share > 0) {
            text += fmt::format(", {} {}", name, format_share(share));
        }
    }
    if (settings.loss > 0 && settings.loss_burst > 0) {
        text += fmt::format(", bursts of {:.3g}", settings.loss_burst);
    }
    if (settings.bits_per_second > 0) {
        text += fmt::format(", {:.9g}kbit/s", static_cast<double>(settings.bits_per_second) / 1e3);
    }
    if (settings.spikes.every > Duration{0}) {
        text += fmt::format(", spikes of {} every {}", format_time(settings.spikes.delay),
                            format_time(settings.spikes.every));
    }
    return text;
}

std::string format_share(double share) {
    return fmt::format("{:.3g}%", share * 100);
}

std::string format_bytes(std::uint64_t bytes) {
    if (bytes < 10'000) {
        return fmt::format("{} B", bytes);
    }
    const double kilobytes = static_cast<double>(bytes) / 1e3;
    return kilobytes < 10'000 ? fmt::format("{:.1f} kB", kilobytes)
                              : fmt::format("{:.1f} MB", kilobytes / 1e3);
}

} // namespace laglab::sim
