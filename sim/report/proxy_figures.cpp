#include "sim/report/proxy_figures.hpp"

#include "sim/base/text/units.hpp"
#include "sim/base/text/words.hpp"
#include "sim/report/json_parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::sim {
namespace {

std::uint64_t dropped_of(const net::ProxyFlow& flow) {
    return flow.unread + flow.turned_away + flow.unsent;
}

std::uint64_t offered_to(const net::ProxyFlow& flow) {
    return flow.packets + flow.unread + flow.turned_away;
}

struct FlowMeans {
    explicit FlowMeans(const net::ProxyFlow& flow) {
        if (offered_to(flow) > 0) {
            // An unsent packet may be a duplicate, or from an earlier interval, so this can pass 1.
            loss = std::min(1.0, static_cast<double>(flow.lost + dropped_of(flow)) /
                                     static_cast<double>(offered_to(flow)));
        }
        if (flow.packets > 0) {
            configured_loss = flow.configured_loss_sum / static_cast<double>(flow.packets);
            configured_delay = flow.configured_delay_sum / static_cast<std::int64_t>(flow.packets);
        }
        if (flow.passed_on > 0) {
            delay = flow.delay_sum / static_cast<std::int64_t>(flow.passed_on);
        }
    }

    double loss = 0;
    double configured_loss = 0;
    Duration delay{};
    Duration configured_delay{};
};

std::string drops_in_words(const net::ProxyFlow& flow) {
    std::string text;
    for (const auto& [count, fate] : {std::pair(flow.unread, "dropped unread by the system"),
                                      {flow.turned_away, "turned away"},
                                      {flow.unsent, "could not be sent"}}) {
        if (count > 0) {
            text +=
                fmt::format("{} {} {}", text.empty() ? ";" : ",", counted(count, "packet"), fate);
        }
    }
    return text;
}

std::string observed_beside_set(const net::ProxyFlow& flow) {
    const FlowMeans means(flow);
    const std::string delay =
        flow.passed_on == 0
            ? "nothing passed on"
            : fmt::format("delay {} (set {}), at most {}", format_time(means.delay),
                          format_time(means.configured_delay), format_time(flow.delay_max));
    return fmt::format("loss {} (set {}), {}{}", format_share(means.loss),
                       format_share(means.configured_loss), delay, drops_in_words(flow));
}

std::array<std::pair<const char*, net::ProxyFlow>, 2> flows_of(const net::ProxyFigures& figures) {
    return {{{"up", figures.up}, {"down", figures.down}}};
}

} // namespace

std::string proxy_rows(const std::string& time, const net::ProxyFigures& figures, Duration span) {
    const auto per_second = [&](std::uint64_t count) {
        return static_cast<double>(count) / to_seconds(span);
    };
    std::string rows;
    for (const auto& [direction, flow] : flows_of(figures)) {
        if (flow.packets + flow.passed_on + dropped_of(flow) > 0) {
            rows +=
                fmt::format("{:>8}  {:<11}  {:<4} {:>6.0f} packets/s {:>8.1f} kB/s  {}\n", time,
                            counted(figures.clients, "client"), direction, per_second(flow.packets),
                            per_second(flow.bytes) / 1e3, observed_beside_set(flow));
        }
    }
    return rows;
}

std::string proxy_summary(const net::ProxyFigures& figures, Duration span) {
    std::string text = fmt::format("\nIn {}:\n", format_time(span));
    for (const auto& [direction, flow] : flows_of(figures)) {
        text += fmt::format("  {:<4}  {} in {}{}\n", direction, format_bytes(flow.bytes),
                            counted(flow.packets, "packet"),
                            offered_to(flow) > 0 ? "; " + observed_beside_set(flow) : "");
    }
    return text;
}

std::string proxy_json(const net::ProxyFigures& figures, Duration span) {
    Json report{{"version", json_report_version}, {"seconds", to_seconds(span)}};
    for (const auto& [direction, flow] : flows_of(figures)) {
        const FlowMeans means(flow);
        Json& json = report[direction];
        json["packets"] = flow.packets;
        json["bytes"] = flow.bytes;
        json["lost"] = flow.lost;
        json["duplicated"] = flow.duplicated;
        json["passed_on"] = flow.passed_on;
        json["dropped"] = {
            {"unread", flow.unread}, {"turned_away", flow.turned_away}, {"unsent", flow.unsent}};
        json["configured"]["delay_seconds"] = to_seconds(means.configured_delay);
        json["configured"]["loss"] = means.configured_loss;
        json["observed"]["delay_seconds"] = to_seconds(means.delay);
        json["observed"]["loss"] = means.loss;
        json["observed"]["delay_max_seconds"] = to_seconds(flow.delay_max);
        json["lateness_max_seconds"] = to_seconds(flow.lateness_max);
    }
    return report.dump(2) + '\n';
}

} // namespace laglab::sim
