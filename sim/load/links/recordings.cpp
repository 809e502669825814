#include "sim/load/links/recordings.hpp"

#include "sim/base/text/units.hpp"
#include "sim/base/yaml/read.hpp"

#include <fmt/core.h>

namespace laglab::sim {
namespace {

constexpr Duration recorded_wait_max = std::chrono::minutes(10);

template <class Take>
void for_each_word(std::string_view text, Take take) {
    for (text = trim(text); !text.empty(); text = trim(text)) {
        const std::string_view word = text.substr(0, text.find_first_of(" \t\n"));
        take(word);
        text.remove_prefix(word.size());
    }
}

} // namespace

std::string pings_text(const PingLog& log) {
    std::string text;
    for (const std::optional<Duration>& round_trip : log.round_trips) {
        text += round_trip ? fmt::format("{} ", static_cast<double>(round_trip->count()) / 1000)
                           : "lost ";
    }
    return std::string(trim(text));
}

std::string deliveries_text(const DeliveryTrace& trace) {
    std::string text;
    for (const Duration time : trace.times) {
        text += std::to_string(time.count() / 1000) + ' ';
    }
    return std::string(trim(text));
}

void read_pings(const yaml::Node& node, net::DirectionSettings& direction) {
    net::RecordedDelays delays;
    Duration sum{};
    std::int64_t replies = 0;
    for_each_word(yaml::read_text(node), [&](std::string_view word) {
        if (word == "lost") {
            delays.emplace_back();
            return;
        }
        const auto round_trip = from_seconds(parse_number(word).value_or(-1) / 1000);
        if (!round_trip || *round_trip > recorded_wait_max) {
            node.fail(
                "expected round trips in milliseconds, such as '28.4 31 lost 30', but found " +
                quote(word));
        }
        delays.emplace_back(*round_trip / 2);
        sum += *round_trip / 2;
        ++replies;
    });
    if (replies == 0) {
        node.fail(
            "none of these pings was answered, so the delay is unknown; for a dead link, write "
            "'outage: true'");
    }
    direction.delay = sum / replies;
    direction.recorded_delays = std::make_shared<const net::RecordedDelays>(std::move(delays));
}

void read_deliveries(const yaml::Node& node, net::DirectionSettings& direction) {
    DeliveryTrace trace;
    for_each_word(yaml::read_text(node),
                  [&](std::string_view word) { trace.add(word, node.place); });
    trace.check_period(node.place);
    direction.deliveries = std::make_shared<const net::Deliveries>(std::move(trace.times));
    direction.bits_per_second = 0;
    direction.queue = recorded_wait_max; // As in mahimahi, a gap delays packets and loses none.
}

} // namespace laglab::sim
